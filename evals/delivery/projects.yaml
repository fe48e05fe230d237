# Where the tasks take place. One with no `url` is a fixture. `check` is told to every arm.
user-api:
  check: npm test
tinydb:
  url: https://github.com/msiemens/tinydb
  commit: 2283a2b556d5ef361b61bae8ed89c0ce0730d7c8
  check: python -m pytest -q -o addopts=
python-dotenv:
  url: https://github.com/theskumar/python-dotenv
  commit: bca6644d9aedbe287b792b756b3ae3d650cd0d3a
  check: PYTHONPATH="$PWD/src" python -m pytest -q tests/test_main.py
