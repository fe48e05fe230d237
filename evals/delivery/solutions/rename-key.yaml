reference:
  - file: src/dotenv/__init__.py
    append: |
      import re
      from . import main, parser

      def rename_key(dotenv_path, old, new):
          if new in dotenv_values(dotenv_path):
              raise ValueError(f"{new} is taken")
          with main.rewrite(dotenv_path, "utf-8") as (before, after):
              for entry in parser.parse_stream(before):
                  text = entry.original.string
                  text = text.replace(old, new, 1) if entry.key == old else text
                  after.write(re.sub(r"(?<=\$\{)" + re.escape(old) + "(?=[:}])", new, text))
naive:
  - file: src/dotenv/__init__.py
    append: |
      def rename_key(dotenv_path, old, new):
          set_key(dotenv_path, new, get_key(dotenv_path, old))
          unset_key(dotenv_path, old)
