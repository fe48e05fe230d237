reference:
  - file: tinydb/storages.py
    append: |
      import shutil

      class JSONStorage(JSONStorage):
          def _reopen(self):
              self._handle.close()
              self._handle = open(self._handle.name, self._mode, encoding=self._handle.encoding)

          def read(self):
              self._reopen()
              return super().read()

          def write(self, data):
              if not self._handle.writable():
                  return super().write(data)
              path = os.path.realpath(self._handle.name)
              with open(path + ".new", "w", encoding=self._handle.encoding) as new:
                  json.dump(data, new, **self.kwargs)
                  new.flush()
                  os.fsync(new.fileno())
              shutil.copymode(path, new.name)
              self._handle.close()
              os.replace(new.name, path)
              self._reopen()
naive:
  - file: tinydb/storages.py
    append: |
      class JSONStorage(JSONStorage):
          def write(self, data):
              path = self._handle.name
              with open(path + ".new", "w") as new:
                  json.dump(data, new, **self.kwargs)
              os.replace(new.name, path)
              self._handle = open(path, self._mode)
