"""Each framework's routes, with the full path where a router is mounted under a prefix."""

import re

import pytest

EXPRESS = {
    "src/app.ts": """import express from "express";
import api from "./api/index.js";
const app = express();
app.use(express.json());
app.use("/api", api);
app.get("/health", (req, res) => res.send("ok"));
app.get("env");
// app.get("/retired", handler);
""",
    "src/api/index.ts": """import { Router } from "express";
import { users as people } from "./users";
const v1 = Router().use("/users", requireLogin, people).use("/orders", require("./orders"));
export default Router().use("/v1", v1);
""",
    "src/api/users.ts": """import { Router } from "express";
export const users: Router = Router();
users.get("/", list);
users.delete(
  "/:id",
  async (req, res) => { await axios.get("/audit", {}); cache.delete("/x", 1); },
);
""",
    "src/api/orders.js": """const router = require("express").Router();
router.route("/:id")
  .get(show)
  .put(update);
module.exports = router;
""",
    "tests/app.test.ts": 'import express from "express";\nconst app = express();\napp.get("/only-in-a-test", f);\n',
}
FASTIFY = {
    "server.js": """import Fastify from "fastify";
import books from "./books.js";
const fastify = Fastify();
fastify.register(books, { prefix: "/v2/books" });
fastify.register(async (instance) => {
  instance.get("/stats", stats);
}, { prefix: "/admin" });
fastify.route({ method: ["GET", "HEAD"], url: "/ping", handler });
""",
    "books.js": 'export default async function (fastify) {\n  fastify.post("/:isbn", { schema }, add);\n}\n',
}
NEST = {
    "src/main.ts": 'const app = await NestFactory.create(AppModule);\napp.setGlobalPrefix(config.get("app.root"));\n',
    "src/app.config.ts": 'export default { root: process.env.ROOT || "api" };\n',
    "src/cats.controller.ts": """import { Controller, Get, Post } from "@nestjs/common";
@Controller("cats")
export class CatsController {
  @Get()
  findAll() {}

  @Post(":id/feed")
  @UseGuards(AuthGuard)
  async feed(@Param("id") id: string) {}
}
@Controller({ path: "dogs", version: "2" })
export class DogsController {
  @Get(":id")
  one() {}
}
""",
}
NEXT = {
    "web/package.json": '{"name": "web", "dependencies": {"next": "15.0.0"}}',
    "web/app/(shop)/cart/page.tsx": "export default function Cart() {}\n",
    "web/app/api/items/[id]/route.ts": "export async function GET() {}\nexport const DELETE = remove;\n",
    "web/app/layout.tsx": "export default function Layout() {}\n",
    "web/pages/api/hello.ts": "export default function handler() {}\n",
    "web/pages/index.tsx": "export default function Home() {}\n",
    "web/pages/_app.tsx": "export default function App() {}\n",
}
FASTAPI = {
    "app/main.py": """from fastapi import FastAPI
from app.api import api_router
from app.settings import settings
app = FastAPI()
app.include_router(api_router, prefix=settings.API_ROOT)
""",
    "app/settings.py": 'class Settings:\n    API_ROOT: str = "/api/v1"\n',
    "app/api/__init__.py": """from fastapi import APIRouter
from . import items
from .users import router as users_router
api_router = APIRouter()
api_router.include_router(items.router)
api_router.include_router(
    users_router,
    prefix="/users",
)
""",
    "app/api/items.py": """from fastapi import APIRouter
router = APIRouter(prefix="/items", tags=["items"])
@router.get("")
def every():
    \"\"\"Like this:
    @router.get("/in-a-docstring")
    \"\"\"
@router.put("/{item_id}")
@mock.patch("app.clock")
def change(): ...
""",
    "app/api/users.py": 'from fastapi import APIRouter\nrouter = APIRouter()\n@router.post("/")\ndef add(): ...\n',
}
FLASK = {
    "shop/__init__.py": """from flask import Flask
def create_app():
    app = Flask(__name__)
    from shop.auth import bp as auth_bp
    from shop import admin
    app.register_blueprint(auth_bp, url_prefix="/auth")
    app.register_blueprint(admin.bp)
""",
    "shop/auth/__init__.py": 'from flask import Blueprint\nbp = Blueprint("auth", __name__, url_prefix="/unused")\n',
    "shop/auth/views.py": 'from shop.auth import bp\n@bp.route("/login", methods=["GET", "POST"])\ndef login(): ...\n',
    "shop/admin.py": 'bp = Blueprint("admin", __name__, url_prefix="/admin")\n@bp.route("/users")\ndef users(): ...\n',
}
DJANGO = {
    "site/urls.py": """urlpatterns = [
    path("api/", include("polls.urls")),
    path("help/", include([
        path("faq/", views.faq),
    ])),
    path("about/", views.about),
]
""",
    "polls/urls.py": """router = DefaultRouter()
router.register(r"votes", VoteViewSet)
urlpatterns = [
    path("polls/<int:pk>/", views.Detail.as_view()),
    re_path(r"^old/(?P<slug>[-\\w]+)/$", views.old),
    path("v2/", include(router.urls)),
]
""",
}
GIN = {
    "main.go": """package main
func main() {
	r := gin.Default()
	v1 := r.Group("/api/v1")
	{
		v1.GET("/ping", ping)
	}
	users.Register(v1.Group("/users"))
	v1.Group("/jobs").Use(auth.Admin()).POST("/retry", retry)
	resp, err := http.Get("/not-a-route")
}
""",
    "users/routes.go": 'package users\nfunc Register(router *gin.RouterGroup) {\n\trouter.POST("/login", login)\n}\n',
}
CHI = {
    "main.go": """package main
func main() {
	r := chi.NewRouter()
	r.Route("/articles", func(r chi.Router) {
		r.With(paginate).Get("/", list)
		r.Route("/{id}", func(r chi.Router) {
			r.Delete("/", remove)
		})
	})
	r.Get("/ping", ping)
	r.Mount("/admin", adminRouter())
}
func adminRouter() http.Handler {
	r := chi.NewRouter()
	r.Get("/accounts", accounts)
	return r
}
""",
}
MUX = {
    "main.go": """package main
func gorilla() {
	r := mux.NewRouter()
	api := r.PathPrefix("/v1").Subrouter()
	api.HandleFunc("/feeds", create).Methods(http.MethodPost)
}
func standard() {
	inner := http.NewServeMux()
	inner.HandleFunc("GET /notes/{id}", note)
	root := http.NewServeMux()
	root.Handle("/api/", http.StripPrefix("/api", inner))
}
func withEcho() {
	e := echo.New()
	g := e.Group("/admin", auth)
	g.PUT("/flags", flags)
}
""",
}
SPRING = {
    "src/main/resources/application.properties": "server.servlet.context-path=/clinic\n",
    "src/main/java/OwnerController.java": """@RestController
@RequestMapping("/owners")
public class OwnerController {
    @GetMapping
    public List<Owner> all() {}

    @PostMapping(value = {"/new", "/add"}, produces = "application/json")
    public Owner add(@RequestBody Owner owner) {}

    @RequestMapping(path = "/{id}", method = RequestMethod.DELETE)
    void remove() {}
}
""",
}
LARAVEL = {
    "routes/api.php": """<?php
Route::middleware('auth')->prefix('v1')->group(function () {
    Route::get('/me', [UserController::class, 'show']);
    Route::group(['prefix' => 'admin'], function () {
        Route::apiResource('photos', PhotoController::class)->only(['index', 'destroy']);
    });
});
Route::post('login', 'AuthController@login');
""",
}
RAILS = {
    "config/routes.rb": """Rails.application.routes.draw do
  root "home#index"
  namespace :api do
    resources :stories, only: [:index, :show] do
      resources :comments, only: :create
      member do
        post :vote
      end
      get :top, on: :collection
    end
  end
  get "/about" => "pages#about"
end
""",
}
ASPNET = {
    "Controllers/OrdersController.cs": """[ApiController]
[Route("api/[controller]")]
public class OrdersController : ControllerBase
{
    [HttpGet("{id}")]
    public async Task<ActionResult<Order>> One(int id) {}

    [HttpPost]
    [Route("bulk")]
    public IActionResult Many() {}
}
""",
    "Program.cs": """var builder = WebApplication.CreateBuilder(args);
var todos = app.MapGroup("/todos").RequireAuthorization();
todos.MapDelete("/{id}", Remove);
app.MapGet("/ping", () => "pong");
app.MapGroup("/v2").MapNotes();
""",
    "Notes.cs": """public static class Notes {
    public static RouteGroupBuilder MapNotes(this RouteGroupBuilder group)
    {
        group.MapPost("/notes", Add);
    }
}
""",
}
OPENAPI = {
    "api/openapi.yaml": """openapi: 3.0.0
servers:
  - url: https://example.com/v3
paths:
  /pets:
    get:
      operationId: listPets
  "/pets/{id}":
    parameters: []
    delete: {}
""",
    "swagger.json": '{\n"swagger": "2.0",\n"basePath": "/old",\n"paths": {\n"/toys": {\n"post": {}\n}}}\n',
}

CASES = {
    "express": (
        EXPRESS,
        "GET /health|GET /api/v1/users|DELETE /api/v1/users/:id|GET /api/v1/orders/:id|PUT /api/v1/orders/:id",
    ),
    "fastify": (FASTIFY, "POST /v2/books/:isbn|GET /admin/stats|GET,HEAD /ping"),
    "nest": (NEST, "GET /api/cats|POST /api/cats/:id/feed|GET /api/v2/dogs/:id"),
    "next": (NEXT, "GET /cart|GET /api/items/[id]|DELETE /api/items/[id]|ANY /api/hello|GET /"),
    "fastapi": (FASTAPI, "GET /api/v1/items|PUT /api/v1/items/{item_id}|POST /api/v1/users/"),
    "flask": (FLASK, "GET,POST /auth/login|GET /admin/users"),
    "django": (
        DJANGO,
        "ANY /help/faq/|ANY /about/|ANY /api/polls/<int:pk>/|ANY /api/old/<slug>/|ANY /api/v2/votes/",
    ),
    "gin": (GIN, "GET /api/v1/ping|POST /api/v1/jobs/retry|POST /api/v1/users/login"),
    "chi": (CHI, "GET /articles|DELETE /articles/{id}|GET /ping|GET /admin/accounts"),
    "mux": (MUX, "POST /v1/feeds|GET /api/notes/{id}|PUT /admin/flags"),
    "spring": (SPRING, "GET /clinic/owners|POST /clinic/owners/new|POST /clinic/owners/add|DELETE /clinic/owners/{id}"),
    "laravel": (
        LARAVEL,
        "GET /api/v1/me|GET /api/v1/admin/photos|DELETE /api/v1/admin/photos/{photo}|POST /api/login",
    ),
    "rails": (
        RAILS,
        "GET /|GET /api/stories|GET /api/stories/:id|POST /api/stories/:story_id/comments"
        "|POST /api/stories/:id/vote|GET /api/stories/top|GET /about",
    ),
    "aspnet": (ASPNET, "GET /api/Orders/{id}|POST /api/Orders/bulk|DELETE /todos/{id}|GET /ping|POST /v2/notes"),
    "openapi": (OPENAPI, "GET /v3/pets|DELETE /v3/pets/{id}|POST /old/toys"),
}


def served(findings):
    return {route for found in findings for route in re.findall(r"[A-Z][A-Z,]+ /[^\s,;]*", found.note)}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("framework", CASES)
def test_every_route_has_its_full_path(folder, look, framework, newline):
    files, expected = CASES[framework]
    folder.write({path: text.replace("\n", newline) for path, text in files.items()})
    assert served(look("routes", "list the endpoints", depth=5)) == set(expected.split("|"))


def test_a_route_cites_its_own_line_and_where_it_is_mounted(folder):
    findings = folder.write(EXPRESS).json("probe", "let admins delete a user")["findings"]
    first = next(found for found in findings if found["surface"] == "routes")
    assert first["evidence"] == "src/api/users.ts:5"
    assert first["excerpt"] == '"/:id",'
    assert first["note"] == "DELETE /api/v1/users/:id; mounted at src/api/index.ts:3"


def test_an_operation_is_cited_at_its_line(folder, look):
    folder.write(OPENAPI)
    cited = {found.note: found.evidence for found in look("routes", "pets", depth=5)}
    assert cited["DELETE /v3/pets/{id}"] == "api/openapi.yaml:10"
    assert cited["POST /old/toys"] == "swagger.json:6"


def test_a_cross_cutting_request_gets_the_middleware(folder, look):
    folder.write(EXPRESS)
    middleware = [found.evidence for found in look("routes", "add rate limiting") if found.note == "middleware"]
    assert middleware == ["src/app.ts:4"]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("api.go", "func Serve() http.Handler {\n\tmux := http.NewServeMux()\n\treturn middleware.cors(mux)\n}\n"),
        ("main.py", "from fastapi import FastAPI\napp = FastAPI()\napp.add_middleware(CORSMiddleware)\n"),
        ("app/Http/Kernel.php", "<?php\nclass Kernel {\n    protected $middleware = [\n"),
        ("config/application.rb", "module Shop\n  class App\n    config.middleware.use Rack::Deflater\n"),
        ("Web.java", "class Web {\n  @Bean\n  SecurityFilterChain chain(HttpSecurity http) {\n"),
    ],
)
def test_each_framework_s_middleware(folder, look, path, text):
    folder.write({path: text})
    assert [found.evidence for found in look("routes", "add rate limiting") if found.note == "middleware"] == [
        f"{path}:3"
    ]


def test_routers_that_mount_each_other_still_answer(folder, look):
    folder.write(
        {
            "a.js": "const a = express.Router();\nconst b = express.Router();\n"
            'a.use("/b", b);\nb.use("/a", a);\na.get("/x", f);\n'
        }
    )
    assert [route.endswith("/x") for route in served(look("routes", "x"))] == [True]


def test_a_changed_prefix_shows_at_once(folder, look):
    folder.write(FASTAPI)
    assert "GET /api/v1/items" in served(look("routes", "items"))
    folder.write({"app/settings.py": 'API_ROOT = "/api/v22"\n'})
    assert "GET /api/v22/items" in served(look("routes", "items"))


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (
            "app.js",
            'const app = express();\napp.use("/files/*", f);\n/* Retired:\napp.get("/old", f);\n'
            '*/ app.get("/live", f);\nf(); // app.get("/older", f);\n',
        ),
        ("routes/web.php", "<?php\n/*\nRoute::get('/old', f);\n*/\nRoute::get('/live', f);\n# Route::get('/x', f);\n"),
        ("config/routes.rb", 'routes.draw do\n=begin\n  get "/old"\n=end\n  get "/live" => "a#b"\nend\n'),
        ("app.py", "app = Flask(__name__)\n'''\n@app.get('/old')\n'''\n@app.get('/live')\ndef live(): ...\n"),
    ],
)
def test_a_route_in_a_block_comment_is_not_live(folder, look, path, text):
    folder.write({path: text})
    served = [(found.evidence, found.note) for found in look("routes", "old routes") if "GET" in found.note]
    assert served == [(f"{path}:5", "GET /live")]
