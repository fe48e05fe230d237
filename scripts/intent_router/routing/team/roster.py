"""The roles, and the words and files that call for each. `routing.classify.phrases` says how phrases are written."""

from typing import NamedTuple

ARCHITECT = "architect"
UI = "ui-expert"
MOBILE = "mobile-expert"
GAME = "game-developer"
SECURITY = "security-expert"
QA = "qa-automation"
DEVOPS = "devops-cicd"
VOICE = "voice-operations"
DETECTOR = "smart-agent-detector"
ORCHESTRATOR = "pm-operations-orchestrator"
MANAGER = "project-manager"

DEVELOPERS = (ARCHITECT, UI, MOBILE, GAME)


class Role(NamedTuple):
    # For the harness's general agent, where no installed one fills the role.
    brief: str
    # The role's names in other collections of agents, the closest first.
    aliases: str


ROLES = {
    ARCHITECT: Role(
        "You own back-end code, data and system design. Follow the existing layers, and keep interfaces compatible.",
        "backend-architect backend-developer backend-engineer backend-expert software-architect developer"
        " fullstack-developer",
    ),
    UI: Role(
        "You own what users see. Reuse the existing components and styles; check small screens and keyboard access.",
        "web-expert frontend-developer frontend-engineer frontend-expert ui-designer ui-ux-designer developer",
    ),
    MOBILE: Role(
        "You own the mobile app. Check both platforms, phone and tablet layouts, and what happens offline.",
        "mobile-developer mobile-app-developer mobile-app-builder mobile-engineer developer",
    ),
    GAME: Role(
        "You own game code. Keep to the engine's idioms, and watch the cost of each frame.",
        "game-dev game-engineer developer",
    ),
    SECURITY: Role(
        "You own security. Trace untrusted input, check authorization and secrets, and rank findings by impact.",
        "security security-auditor security-engineer security-reviewer security-specialist",
    ),
    QA: Role(
        "You own the tests. Use the project's runner, cover the failure paths, and see each new test fail first.",
        "tester qa test-automator qa-expert qa-engineer test-engineer test-writer",
    ),
    DEVOPS: Role(
        "You own builds, deployment and performance. Measure first, and keep each change repeatable and reversible.",
        "devops devops-engineer deployment-engineer devops-automator devops-troubleshooter shipper",
    ),
    VOICE: Role("You own spoken notifications. Keep each to one short sentence.", ""),
    DETECTOR: Role("You say who should take a task, and why.", ""),
    ORCHESTRATOR: Role(
        "You make small edits and keep documents and status current. Change only what was asked.", "orchestrator"
    ),
    MANAGER: Role("You keep track of the project's stack and conventions, and report them.", "project-detector"),
}


class Domain(NamedTuple):
    role: str
    # Layer 0: the task is of this domain, whatever the repository is.
    points: int
    content: str
    # Layer 2: the words of an intent.
    intent: str = ""
    # Words that lean this way, and decide nothing alone.
    hints: str = ""
    # Layer 4: parts of the path of a file that the request names.
    paths: str = ""
    # Specialists, who come before the role's own aliases.
    agents: str = ""


DOMAINS = {
    "frontend": Domain(
        UI,
        55,
        """html, blade, twig, jinja, email template, e mail template, css, scss, tailwind, stylesheet, styling,
        frontend, front end, pdf&layout, pdf&styl*, pdf&font, pdf&table, pdf&template, dark mode, responsive, navbar,
        sidebar, tooltip, z index, flexbox, button, modal, dropdown, font, 프론트, 이메일 템플릿, 다크 모드, 버튼,
        前端, 邮件模板, 暗黑模式, 按钮""",
        hints="""page, screen, form, component, template, color, colour, icon, menu, dialog, padding, margin,
        animation, dashboard, chart, 화면, 페이지, 컴포넌트, 页面, 登录页, 组件""",
        paths=".css .scss .less .html .blade.php .twig .hbs .erb .tsx",
    ),
    "design": Domain(
        UI,
        55,
        "figma, wireframe, mockup, design system, design token, accessibility, a11y, wcag, 접근성, 设计稿, 无障碍",
        intent="""ui, ux, layout, style, restyle, design&page, design&screen, design&logo, redesign&page,
        redesign&screen, design&icon, design&banner, design&form, design&theme,
        디자인, 레이아웃, 스타일, 界面, 布局, 样式""",
        agents="ui-designer ui-ux-designer",
    ),
    "backend": Domain(
        ARCHITECT,
        55,
        """endpoint, api route, rest api, graphql, grpc, controller, middleware, queue job, job queue, background job,
        cron job, message queue, webhook, backend, back end, rate limit*, microservice, 백엔드, 엔드포인트, 미들웨어,
        后端, 中间件, 限流""",
        hints="api, server, service, handler, cache, caching, queue, worker, 서버, 캐시, 接口, 服务, 缓存",
    ),
    "database": Domain(
        ARCHITECT,
        60,
        """migration, schema, query&optimi*, queries&optimi*, query&slow, queries&slow, n 1, foreign key, postgres*,
        mysql, sqlite, mongodb, index&table, index&column, column&table&add,
        마이그레이션, 스키마, 慢查询, 表结构, 索引""",
        intent="database, db, query, queries, sql, orm, 데이터베이스, 쿼리, 数据库",
        paths=".sql .prisma /migrations/",
        agents="database-specialist database-optimizer database-architect database-administrator database-admin",
    ),
    "architecture": Domain(
        ARCHITECT,
        60,
        "architect*, rearchitect*, system design, design&system, design&service, 아키텍처, 架构, 系统设计",
        agents="software-architect backend-architect",
    ),
    "security": Domain(
        SECURITY,
        60,
        """xss, sql injection, command injection, csrf, ssrf, vulnerab*, auth bypass, authentication bypass, cve,
        path traversal, privilege escalation, pentest, penetration test*, threat model*, leaked&secret, leaked&key,
        취약점, 인젝션, 漏洞, 注入攻击, sql&注入""",
        intent="security, audit, owasp, secure, insecure, harden*, 보안, 安全",
    ),
    "devops": Domain(
        DEVOPS,
        55,
        """docker*, kubernetes, k8s, helm, ci cd, cicd, ci, github action, gitlab ci, jenkins, terraform, ansible,
        deployment, nginx, infrastructure, 도커, 쿠버네티스, 인프라, 容器化, 流水线""",
        intent="deploy*, redeploy, release pipeline, build pipeline, the pipeline, rollout, 배포, 部署",
        paths="dockerfile docker-compose .tf /.github/workflows/ .gitlab-ci.yml",
    ),
    "testing": Domain(
        QA,
        50,
        """unit test, integration test, regression test, e2e, end to end test, test suite, coverage, mock, fixture,
        flaky, pytest, jest, vitest, playwright, cypress, 커버리지, 单元测试, 覆盖率""",
        intent="test, testing, qa, specs, write&spec, failing spec, 테스트, 测试",
        paths=".test. .spec. _test. /test_ /tests/",
    ),
    "performance": Domain(
        DEVOPS,
        0,
        "",
        intent="""performance, slow*, optimi*, speed*, faster, latency, memory usage, memory&reduce, 성능, 느려, 최적화,
        性能, 很慢""",
        agents="performance-engineer",
    ),
    "mobile": Domain(
        MOBILE, 55, "mobile app, push notification, app store, play store, deep link, 모바일 앱, 移动端, 小程序"
    ),
    "game": Domain(GAME, 55, "gameplay, game loop, game engine, shader, tilemap, npc, game&player, 게임, 游戏"),
    "voice": Domain(
        VOICE, 55, "voice notification, voice alert, voiceover notification, read aloud, 음성 알림, 语音通知"
    ),
    "routing": Domain(DETECTOR, 55, "which agent, what agent, 어떤 에이전트, 哪个代理"),
    "project": Domain(MANAGER, 55, "tech stack, project context, detect the project, 기술 스택, 技术栈"),
    "status": Domain(ORCHESTRATOR, 55, "status report, status update, standup, journal entry, 진행 상황, 进度汇报"),
}

DOCUMENTS = "readme, changelog, docs, documentation, release note, user guide, slide deck, 문서, 文档"
# With these, a document is where the task comes from, and not what it changes.
SOURCES = "implement*, read, see, per, according to, described in, following, based on, from file, from the readme"
DOCUMENT_ENDINGS = (".md", ".mdx", ".rst", ".txt")

# Work here is worth a second look by the security role, without being a security task.
SENSITIVE = "auth, authenticat*, authoriz*, oauth, jwt, payment, credential, encrypt*, 인증, 결제, 认证, 鉴权, 支付"

CHANGE_VERBS = "implement, add, build, create, fix, refactor, 추가, 구현, 수정, 添加, 实现, 修复"

# Everyday phrases that hold a domain's word and are not about that domain.
NOT_MEANT = {
    "database": "sql injection, sql&注入, query string, query param*, media quer*, json schema",
    "architecture": "design system",
    "security": "audit log, audit trail, accessibility audit, 线程安全",
    "testing": "penetration test*, mock up, a b test*, runs&test",
    "design": "code style, coding style, style guide",
}
# A request may begin by naming its concern: "Security task: ...".
LABELS = {"ui": "design", "db": "database", "qa": "testing", "test": "testing", "api": "backend", "ci": "devops"}

# The skill that carries on once the route is known, by kind of work: the first that is installed.
FOLLOW_ON = {
    "security": "mk:cso security-review security-audit",
    "testing": "test-writer test-driven-development",
    "review": "code-reviewer mk:review code-review",
    "fix": "bugfix-quick mk:fix systematic-debugging",
    "research": "mk:investigate investigate",
    "feature": "workflow-orchestrator mk:cook",
}
# Their procedure is more than a quick change needs.
THOROUGH_SKILLS = "systematic-debugging test-driven-development"
CONTEXT_SKILLS = "project-context-loader mk:scout"
