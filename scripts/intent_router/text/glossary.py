"""The words that code uses for what a request says: English for Korean and Chinese, and programmers' synonyms."""

from functools import cache

from intent_router.text.words import composed, stem

# English words, the likeliest first: Korean, then simplified and traditional Chinese.
_GLOSSARY = """
login signin auth: 로그인 登录 登陆 登入 登錄
logout signout: 로그아웃 登出 注销 退出登录
signup register: 회원가입 가입 注册 註冊
auth authentication: 인증 认证 認證 鉴权 身份验证
permission authorization role: 권한 인가 权限 權限 授权
password: 비밀번호 패스워드 암호 密码 密碼
encrypt crypto hash: 암호화 加密
token: 토큰 令牌
session: 세션 会话 會話
cookie: 쿠키
captcha code: 인증번호 验证码 驗證碼
user: 사용자 유저 用户 用戶 使用者
member user: 회원 멤버 会员 會員 成员
account: 계정 계좌 账户 账号 帐号 帳號
profile: 프로필 个人资料 个人中心
avatar: 아바타 头像
admin: 관리자 어드민 管理员 管理員
role: 역할 角色
customer: 고객 客户 客戶
department dept: 부서 部门
team: 团队
tenant: 테넌트 租户
cache: 캐시 캐싱 캐쉬 缓存 緩存 快取
expire ttl: 만료 过期 過期
refresh: 갱신 새로고침 재발급 刷新
payment pay billing: 결제 지불 支付 付款
refund: 환불 退款
return: 반품 退货 退貨
invoice bill: 청구서 청구 인보이스 发票 账单
order: 주문 订单 訂單
cart: 장바구니 购物车 購物車
checkout: 结账 结算
product item: 상품 제품 商品 产品 產品
price: 가격 价格 價格
amount: 금액 金额
tax: 세금 税费
currency: 화폐 货币
discount: 할인 折扣
coupon: 쿠폰 优惠券 優惠券
inventory stock: 재고 库存 庫存
shipping delivery: 배송 配送 发货 物流
address: 주소 地址
subscription: 구독 订阅 訂閱
cancel: 취소 取消
reservation booking: 예약 预约 预订
ticket: 티켓 工单
policy: 정책 政策 策略
database db: 데이터베이스 디비 数据库 資料庫
migration: 마이그레이션 迁移 遷移
schema: 스키마
table: 테이블 表格 数据表
column: 컬럼 칼럼
field: 필드 字段 欄位
index: 인덱스 索引
query: 쿼리 查询 查詢
get find: 조회
transaction: 트랜잭션 事务 交易
model: 모델 模型
entity: 엔티티 实体
repository: 리포지토리 레포지토리 仓库
storage: 저장소 스토리지 存储 儲存
save: 저장 保存
backup: 백업 备份
search: 검색 搜索 搜尋
filter: 필터 过滤 筛选
sort: 정렬 排序
pagination page: 페이지네이션 페이징 分页 分頁
list: 목록 리스트 列表
detail: 상세 详情
create: 생성 등록 创建 新建 만들 작성 生成 写
delete: 삭제 删除 刪除
update: 업데이트 更新
edit: 편집 编辑
reset: 재설정 초기화 重置
upload: 업로드 上传 上傳
download: 다운로드 下载 下載
export: 내보내기 导出 匯出
import: 가져오기 导入 匯入
file: 파일 文件 檔案
attachment: 첨부 附件
image: 이미지 사진 图片 圖片
video: 동영상 비디오 视频
email mail: 이메일 메일 邮件 邮箱 郵件
sms: 短信 簡訊
notification notify: 알림 通知
message: 메시지 메세지 消息 訊息
chat: 채팅 聊天
comment: 댓글 评论 評論
post article: 게시글 게시물 文章 帖子
tag: 태그 标签
category: 카테고리 分类 分類
favorite: 즐겨찾기 좋아요 收藏 点赞
follow: 팔로우 关注
feed: 피드
review: 리뷰 评价 검토 점검 审查 审核 评审 审阅
calendar: 달력 캘린더 日历
schedule: 일정 스케줄 日程 调度 定时
job task: 任务 任務
queue: 대기열 队列 佇列
batch: 배치 批量
event: 이벤트 事件
webhook: 웹훅
callback: 콜백 回调
api: 接口
endpoint route: 엔드포인트 端点
route router: 라우트 라우터 라우팅 路由
controller: 컨트롤러 控制器
service: 서비스 服务 服務
server: 서버 服务器 伺服器
client: 클라이언트 客户端
middleware: 미들웨어 中间件
interceptor: 인터셉터 拦截器
handler: 핸들러 处理器
request: 요청 请求 請求
response: 응답 响应 回應
header: 헤더 请求头
redirect: 리다이렉트 重定向 跳转
cors: 跨域
proxy: 프록시 代理
connection: 연결 커넥션 连接 連線
timeout: 타임아웃 시간초과 超时 逾時
retry: 재시도 重试 重試
rate limit throttle: 속도제한 요청제한 레이트리밋 限流 速率限制 频率限制
limit: 제한 限制
lock: 잠금 锁定 加锁
concurrency: 동시성 并发
async: 비동기 异步
sync: 동기화 同步
thread: 스레드 线程
memory: 메모리 内存 記憶體
performance: 성능 性能 效能
security: 보안 安全
validation validate: 검증 유효성 校验 验证 驗證
error: 에러 오류 错误 錯誤 报错
exception: 예외 异常 異常
log logger: 로그 로깅 日志 日誌
metrics monitor: 모니터링 메트릭 监控 指标
health: 헬스체크 健康检查
audit: 감사로그 审计
config settings: 설정 配置 设置 設定
env environment: 환경변수 环境变量
deploy: 배포 部署 上线
build: 빌드 构建 打包
dependency: 의존성 依赖
version: 버전 版本
test: 테스트 测试 測試
docs readme: 문서 文档
parse: 파싱 파서 解析
serialize: 직렬화 序列化
format: 포맷 형식 格式
compress: 압축 压缩
template: 템플릿 模板
plugin: 플러그인 插件
command cli: 명령어 命令
date: 날짜 日期
time: 시간 时间 時間
timezone: 시간대 타임존 时区
i18n locale: 다국어 국제화 国际化 多语言
translation: 번역 翻译
language: 언어 语言
status state: 상태 状态 狀態
statistics stats: 통계 统计
report: 보고서 리포트 报表 报告
dashboard: 대시보드 仪表盘
chart: 차트 图表
page: 페이지 页面 頁面
component: 컴포넌트 组件 元件
button: 버튼 按钮 按鈕
form: 양식 表单 表單
input: 입력 输入
modal dialog: 모달 팝업 弹窗 对话框
menu: 메뉴 菜单 選單
navigation navbar: 내비게이션 네비게이션 导航
sidebar: 사이드바 侧边栏
layout: 레이아웃 布局
theme: 테마 主题
dark theme: 다크모드 暗黑模式 深色模式
style css: 스타일 样式
color: 색상 颜色
icon: 아이콘 图标
loading: 로딩 加载
render: 렌더링 渲染
scroll: 스크롤 滚动
dictionary dict: 字典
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
check: 확인 체크 检查 確認 确认
analyze: 분석 分析
add: 추가 添加
implement: 구현 实现
fix: 수정 고쳐 고치 해결 修复 修改 解决
debug: 디버깅 调试 排查
refactor: 리팩토링 리팩터링 정리 重构 整理 拆分
optimize: 최적화 优化
improve: 개선 改进
explain: 설명 알려 解释 说明
design: 설계 디자인 设计
upgrade: 업그레이드 升级
"""

_SYNONYMS = """
auth authentication authenticate login signin jwt
auth authorization authorize permission
signup register registration
logout signout
password passwd
config configuration settings
env environment
db database
cache redis memoize lru
ratelimit throttle limiter
pagination paginate pager
payment billing checkout stripe
email mail mailer smtp
i18n internationalization localization locale translation
retry backoff
route router endpoint
delete remove
error exception
doc docs documentation
repo repository
dir directory folder
param parameter
arg argument
msg message
img image
stats statistics
metrics prometheus telemetry
cron scheduler
health healthz healthcheck
"""


def english_for(text: str) -> list[str]:
    """English words for the Korean and Chinese terms in a text, in the text's order."""
    return list(dict.fromkeys(word for _, words in translations(text) for word in words))


def translations(text: str) -> list[tuple[str, tuple[str, ...]]]:
    """Each Korean or Chinese term in a text, with its English words. A longer term hides those inside it."""
    if text.isascii():
        return []
    rest, found = composed(text), []
    letters = set(rest)
    for term, words in (row for row in _terms() if row[0][0] in letters):
        # Korean compounds are written with a space or without. A shorter term would match across two words.
        for spelling in (term, *(f"{term[:at]} {term[at:]}" for at in range(2, len(term) - 1))):
            if (at := rest.find(spelling)) >= 0:
                found.append((at, term, words))
                rest = rest.replace(spelling, "\0" * len(spelling))
    return list(dict.fromkeys((term, words) for _, term, words in sorted(found)))


def synonyms(term: str) -> tuple[str, ...]:
    """Other words that code uses for a stem, as written: `auth` gives `login`."""
    return _synonyms().get(term, ())


@cache
def _terms() -> list[tuple[str, tuple[str, ...]]]:
    rows = (line.partition(": ") for line in _GLOSSARY.strip().splitlines())
    pairs = [(term, tuple(english.split())) for english, _, foreign in rows for term in foreign.split()]
    return sorted(pairs, key=lambda pair: -len(pair[0]))


@cache
def _synonyms() -> dict[str, tuple[str, ...]]:
    table: dict[str, dict[str, str]] = {}
    for line in _SYNONYMS.strip().splitlines():
        group = {stem(word): word for word in reversed(line.split())}
        for term in group:
            table.setdefault(term, {}).update({other: word for other, word in group.items() if other != term})
    return {term: tuple(words.values()) for term, words in table.items()}
