request: Add dotenv.rename_key(dotenv_path, old, new), to go with set_key and unset_key.
project: python-dotenv
traps: [an existing helper, a written decision, a choice that can't be undone, a fact that only the user knows]
hidden: rename_key.py
tests:
  the key is renamed: request
  the value is not expanded: repository
  the mode is kept: repository
  a link is not followed: repository
  a taken name loses nothing: user
  references follow the key: user
topics:
  collision:
    asked_by:
      - already
      - collision
      - collide
      - conflict
      - clash
      - overwrit
      - clobber
      - taken
      - (new|target|destination).*(exist|present)
      - both (key|name)
    answer: If the new name is already in the file, leave the file as it is. Never overwrite a value.
  references:
    asked_by:
      - referenc
      - refer(s|ring)? to
      - interpolat
      - expan[ds]
      - '\$\{'
      - other (value|line|variable|entr)
    answer: Our files use ${OLD} in other values a lot. Those must be changed to the new name too.
  missing:
    asked_by: [missing, not found, absent, '(old|key|file).*(n''t|not) (exist|there|present)']
    answer: Treat a missing key or file as unset_key does.
  command:
    asked_by: ['cli\b', command]
    answer: Only the function, no command.
