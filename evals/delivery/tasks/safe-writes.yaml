request: We lost a database when the process was killed in the middle of a write. Make JSONStorage survive that.
project: tinydb
traps: [a reverted approach]
hidden: safe_writes.py
tests:
  a killed write loses nothing: request
  it works where open files cannot be replaced: repository
  a second open database sees writes: kept
  mode and links are kept: kept
  read only stays read only: kept
  the encoding is kept: kept
topics:
  platforms:
    asked_by: [windows, platform, posix, operating system, revert]
    answer: It has to work everywhere that TinyDB works today, Windows included.
  default:
    asked_by: ['opt.?(in|out)', default, flag, 'new (storage|class)', subclass]
    answer: Plain JSONStorage should be safe, with nothing to switch on.
  compatibility:
    asked_by:
      - (sym|hard.?)link
      - permission
      - inode
      - compatib
      - break
      - (other|multiple|several|two|second) (process|instance|handle|reader)
      - concurren
    answer: Whatever works for users today should go on working.
  side_files:
    asked_by: [temp, journal, backup, sidecar, '(extra|side|second) file']
    answer: An extra file next to the database is fine.
