import pytest

from intent_router.probe.indexing.file_kinds import kind_of
from intent_router.probe.indexing.imports import Modules, specifiers
from intent_router.probe.indexing.outline import definitions

SOURCES = {
    "a.py": "class Till:\n    x = 1\n    async def charge(self):\n        return refund(1)\n",
    "a.ts": "export class Till {\n  x = 1\n  async charge(id: string): Promise<void> {\n    if (id) {\n",
    "a.js": "const Till = {}\n\nexport default async function charge() {\n  refund(1)\n",
    "a.go": "type Till struct{}\n\nfunc (t *Till) charge() {\n\trefund(1)\n",
    "A.java": "public final class Till {\n\n  public Map<A, B> charge(int id) {\n    return refund(1,\n",
    "A.cs": "public class Till\n{\n    public async Task<int> charge(int id)\n    {\n        await refund(1);\n",
    "a.rs": "pub struct Till;\nimpl Till {\n    pub(crate) async fn charge() {\n",
    "a.rb": "class Till\n\n  def self.charge\n",
    "a.php": "final class Till\n{\n    public static function charge()\n",
    "a.kt": "data class Till(val x: Int)\n\nsuspend fun charge() {\n",
}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("path", SOURCES)
def test_definitions(path, newline):
    assert definitions(path, SOURCES[path].replace("\n", newline)) == [("Till", 1), ("charge", 3)]


@pytest.mark.parametrize(
    ("importer", "text", "target"),
    [
        ("app/api/users.py", "from ..core import cache", "app/core/cache.py"),
        ("app/api/users.py", "import json, app.core.cache as c", "app/core/cache.py"),
        ("src/routes/a.ts", "import { x } from '../cache.js'", "src/cache.ts"),
        ("src/routes/a.ts", 'import x from "@/lib/cache"', "src/lib/cache/index.ts"),
        ("src/a.js", "const x = require('./cache')", "src/cache.js"),
        ("cmd/main.go", 'import (\n\t"fmt"\n\tc "example.com/shop/internal/cache"\n)', "internal/cache/lru.go"),
        ("src/main/java/shop/A.java", "import shop.util.Cache;", "src/main/java/shop/util/Cache.java"),
        ("src/main.rs", "use crate::cache::Lru;", "src/cache.rs"),
    ],
)
def test_an_import_leads_to_its_file(importer, text, target):
    modules = Modules([importer, target, "other/cache.md", "app/core/json.py"])
    assert {path for name in specifiers(importer, text) for path in modules.resolve(name, importer)} == {target}


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("src/main/java/com/example/Pay.java", "source"),
        ("src/contest.py", "source"),
        ("pkg/pay_test.go", "test"),
        ("src/pay.spec.ts", "test"),
        ("Shop.Tests/Pay.cs", "test"),
        ("examples/pay.py", "example"),
        ("docs/pay.md", "doc"),
        ("requirements.txt", "config"),
        ("orders.csv", "data"),
    ],
)
def test_kinds(path, kind):
    assert kind_of(path) == kind
