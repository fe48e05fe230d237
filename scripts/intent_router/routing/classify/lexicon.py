"""English for the Korean and Chinese names of trades and actions. `text.glossary` has the words of code."""

from functools import lru_cache

from intent_router.routing.classify.wording import Wording

# Each action with the words that ask for it. A user's `action_verbs` add to these.
ACTIONS = {
    "review": "review audit inspect 리뷰 검토 점검 审查 审核 评审 审阅",
    "check": "check verify 확인 체크 检查 確認 确认",
    "analyze": "analyze analyse 분석 分析",
    "create": "create make add build write implement generate 생성 만들 추가 작성 구현 创建 新建 添加 实现 生成 写",
    "fix": "fix repair debug solve 수정 고쳐 고치 해결 디버깅 修复 修改 解决 调试 排查",
    "refactor": "refactor restructure simplify 리팩토링 리팩터링 정리 重构 整理 拆分",
    "optimize": "optimize optimise improve 최적화 개선 优化 改进",
    "explain": "explain 설명 알려 解释 说明",
    "test": "test 테스트 测试",
    "design": "design 설계 디자인 设计",
    "migrate": "migrate upgrade 마이그레이션 업그레이드 迁移 升级",
    "deploy": "deploy 배포 部署 上线",
}
# An entry that takes the second action also takes the first.
KINDS_OF = {"check": "review", "analyze": "review"}

# What descriptions call a trade, and how a request that needs it tends to be worded.
SYMPTOMS = {
    "performance optimize": "slow, sluggish, faster, speed up, speed it up, laggy, takes forever, too long, bottleneck",
    "debug error": "throws, exception, stack trace, traceback, crash, segfault, figure out why, not working, undefined",
    "incident outage": "is down, are down, been down, went down, outage, downtime, sev1, paged",
    "security vulnerability": "exploit, hacked, attacker, xss, csrf, ssrf, sql injection, owasp, cve, "
    "insecure, password",
    "cost": "our bill, cloud bill, aws bill, expensive, cheaper, savings, overspend",
    "documentation": "docs, docstring, readme, user guide",
    "test": "pytest, jest, vitest, junit, coverage, flaky, cypress, e2e",
    "accessibility": "a11y, screen reader, wcag, aria",
    "refactor": "clean up, tidy, spaghetti, duplicated, god class, break up, code smell, extract method, untangle",
    "code review": "pull request, my pr, this pr, look over, this diff, the changes, my changes",
    "database": "db, sql, query, postgres, mysql, sqlite",
    "frontend": "css, html, navbar, modal, web page, dropdown",
    "react": "useeffect, usestate, redux",
    "backend": "endpoint, rest api, server side",
    "mobile": "ios, android, iphone",
    "machine learning": "ml, classifier, neural, pytorch, tensorflow, train a model",
    "llm": "gpt, chatbot, openai, rag",
    "deployment": "ci, rollout, github actions",
    "cloud": "aws, azure, gcp, ec2, s3",
    "kubernetes": "pod, crashloopbackoff, ingress, helm, eks, gke, kubelet",
    "docker": "containerize, compose file",
    "git": "rebase, cherry pick, merge conflict, squash, bisect",
    "network": "dns, tcp, subnet, firewall, vpn, packet loss",
    "monitoring observability": "alerting, prometheus, grafana, datadog, opentelemetry",
    "data pipeline": "etl, warehouse, ingest",
    "payment": "stripe, paypal, billing",
    "embedded firmware": "microcontroller, stm32, esp32, arduino, rtos",
    "blockchain": "ethereum, smart contract, nft, solidity",
    "legal": "terms of service, privacy policy, gdpr, nda",
    "seo": "google ranking, organic traffic, sitemap, meta description",
    "prioritize": "roadmap, backlog",
    "ui design": "wireframe, mockup, figma",
    "presentation pptx": "deck, slides, keynote",
    "spreadsheet": "excel, xlsx",
    "docx": "word document, word doc, word file",
}

_TRADES = """
code: 코드 代码 程式碼
module: 모듈 模块
backend: 백엔드 后端 後端
frontend: 프론트엔드 프런트엔드 프론트 前端
fullstack: 풀스택 全栈
mobile: 모바일 移动端 手机
app: 애플리케이션 应用
web: 웹사이트 网页 网站
desktop: 데스크톱 데스크탑 桌面
browser: 브라우저 浏览器
architecture: 아키텍처 架构
microservices: 마이크로서비스 微服务
infrastructure: 인프라 基础设施
cloud: 클라우드 云端 云服务 上云
container: 컨테이너 容器
cluster: 클러스터 集群
network: 네트워크 网络
pipeline: 파이프라인 流水线 管道
workflow: 워크플로 工作流
automation: 자동화 自动化
incident outage: 장애 故障 事故
postmortem: 포스트모템 复盘
alert: 경보 告警
tracing: 트레이싱 链路追踪
vulnerability: 취약점 漏洞
penetration: 침투 모의해킹 渗透
threat: 위협 威胁
compliance: 컴플라이언스 규정 合规
privacy: 개인정보 隐私
accessibility: 접근성 无障碍 可访问性
responsive: 반응형 响应式
visual: 시각 视觉
typography font: 타이포그래피 폰트 글꼴 字体 排版
overflow: 오버플로 溢出
wrapping: 줄바꿈 换行
overlap: 겹침 重叠 遮挡
screenshot: 스크린샷 截图
viewport: 뷰포트 视口
animation: 애니메이션 动画
prototype: 프로토타입 原型
requirements: 요구사항 需求
plan: 계획 기획 规划 计划 方案
roadmap: 로드맵 路线图
sprint: 스프린트 迭代
backlog: 백로그 待办
decision: 결정 决策
progress: 진행상황 进度
context: 컨텍스트 上下文
goal: 목표 目标
idea: 아이디어 想法
data: 데이터 数据
machine learning: 머신러닝 기계학습 机器学习
deep learning: 딥러닝 深度学习
reinforcement learning: 강화학습 强化学习
training: 학습 훈련 训练
finetuning: 파인튜닝 微调
llm: 언어모델 大模型
prompt: 프롬프트 提示词
embedding: 임베딩 嵌入向量
vector: 벡터 向量
agent: 에이전트 智能体
visualization: 시각화 可视化
diagram: 다이어그램 流程图 架构图 时序图
slides: 슬라이드 발표자료 幻灯片 演示文稿
documentation: 문서화 技术文档
tutorial: 튜토리얼 教程
changelog: 변경이력 更新日志
release: 릴리스 릴리즈 发布
commit: 커밋 提交
branch: 브랜치 分支
merge: 머지 병합 合并
conflict: 충돌 冲突
legacy: 레거시 遗留 老旧
unit: 유닛 단위 单元
coverage: 커버리지 覆盖率
bug: 버그 缺陷
crash: 크래시 崩溃
slow: 느려 느린 느림 很慢 太慢 变慢 慢查询
leak: 누수 泄漏 泄露
bottleneck: 병목 瓶颈
load: 부하 负载 压测
cost: 비용 成本
root cause: 근본원인 根因
script: 스크립트 脚本
type: 타입 类型
generics: 제네릭 泛型
game: 게임 游戏
embedded: 임베디드 嵌入式
firmware: 펌웨어 固件
blockchain: 블록체인 区块链
smart contract: 스마트컨트랙트 智能合约
realtime: 실시간 实时
websocket: 웹소켓
marketing: 마케팅 营销
market: 시장 市场
competitor: 경쟁사 竞品 竞争对手
seo: 검색엔진 搜索引擎
blog: 블로그 博客
content: 콘텐츠 内容
sales: 영업 销售
legal: 법률 약관 法律 条款
contract: 계약서 合同
license: 라이선스 许可证
hiring: 채용 招聘
finance: 금융 재무 金融 财务
risk: 리스크 위험 风险
research: 조사 리서치 调研 调查 研究
paper: 논문 论文 文献
terminal: 터미널 终端
window: 窗口
switch: 전환 切换
"""


@lru_cache(maxsize=1)
def english_in(wording: Wording) -> list[tuple[str, list[str]]]:
    """Each Korean or Chinese term in a text, with its English words."""
    if wording.text.isascii():
        return []
    from intent_router.text.glossary import translations

    rows = [line.split(": ") for line in _TRADES.strip().split("\n")] + [list(row) for row in ACTIONS.items()]
    letters = {letter for letter in wording.text if not letter.isascii()}
    found = {term: list(words) for term, words in translations(wording.text)}
    for english, terms in rows:
        found |= {term: english.split() for term in terms.split() if term[0] in letters and wording.has(term)}
    return list(found.items())
