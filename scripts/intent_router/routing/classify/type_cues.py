"""The words that tell one kind of request from another."""

# A request that begins so is no question, though it ends in a question mark.
POLITE = (
    *("please ", "pls ", "can you ", "could you ", "would you ", "will you ", "can we ", "could we ", "can someone "),
    *("let's ", "lets ", "help me ", "能不能帮我", "能帮我", "请你", "帮我", "帮忙", "麻烦"),
)
# What may stand before a request's verb.
LEADS = (
    *POLITE,
    *("i need you to ", "i want you to ", "i'd like you to ", "i need to ", "i want to ", "i'd like to ", "try to "),
    *("we need to ", "we should ", "go ahead and ", "go and ", "just ", "also ", "and ", "then ", "ok ", "okay "),
    *("now ", "so ", "hey ", "quickly ", "do some ", "给我", "请", "再", "先"),
)

# A clause that opens with one of these is of that kind, whatever follows. Plain text, with commas between.
OPENINGS = {
    "continue": "continue,resume,carry on,keep going,keep working,pick up where,proceed,finish the,finish what,"
    "where were we,go on,go ahead with,next step,do the next,继续,接着,上次,계속,이어서,하던",
    "review": "review,code review,audit,inspect,critique,proofread,look over,go over,check my,check this,check the,"
    "check our,double-check,double check,sanity check,analyze,analyse,take a look at my,have a look at my,"
    "take a look at this,have a look at this,any thoughts on,thoughts on,any feedback,give me feedback,"
    "审查,检查,审核,评审,审计,走查,看看这,看一下这,看下这,看看我,看一下我",
    "research": "research,investigate,compare,evaluate,look up,look into,find out,search for,search the web,explore,"
    "survey,gather information,调查,调研,研究,比较,对比,评估,查一下,搜一下,搜索一下",
    "refactor": "refactor,restructure,reorganize,reorganise,rename,extract,split,simplify,clean up,cleanup,tidy,"
    "deduplicate,decouple,optimize,optimise,speed up,rewrite,modernize,modernise,migrate,move,inline,consolidate,"
    "redesign,reformat,remove unused,remove dead,get rid of,dedupe,break up,重构,拆分,整理,优化",
    "fix": "fix,debug,repair,resolve,troubleshoot,diagnose,correct,patch,hotfix,figure out why,find the bug,"
    "find the root cause,find the cause,修复,修一下,改一下,排查,解决",
    "implement": "add,create,implement,build a,build an,build the,build me,write,make a,make an,generate,set up,"
    "setup a,develop,introduce,scaffold,integrate,design,draft,deploy,configure,enable,handle,hook up,wire up,"
    "做一个,做个,写一个,写个,"
    "加一个,加个,建一个,创建,实现",
    "question": "how,what,what's,why,when should,where,which,who,is there,is it,is this,is the,are there,are we,"
    "does,do i,do we,can i,should i,should we,explain,tell me,walk me through,do you,did,when will,when does,"
    "when do,when is,show me,find where,list all,list the,summarize,summarise,describe how,describe what,"
    "为什么,怎么,如何,什么是,解释",
}

# Korean puts the verb last. These count where the clause ends as a request does.
KOREAN_VERBS = {
    "continue": "계속,이어서,마저",
    "review": "리뷰,검토,점검,확인,분석,살펴,체크,좀 봐,한번 봐",
    "research": "조사,리서치,알아봐,알아보,찾아,검색,탐색,비교,수집,평가",
    "refactor": "리팩토링,리팩터링,정리,분리,개선,최적화,나눠,쪼개",
    "fix": "수정,고쳐,고치,해결,디버깅,디버그",
    "implement": "추가,구현,만들,생성,작성,개발,붙여,설계,배포,적용,넣어,짜줘,써줘",
    "question": "설명,알려,요약",
}
KOREAN_ENDINGS = (
    "줘",
    "줘요",
    "주세요",
    "줄래",
    "줄래요",
    "해",
    "해라",
    "하자",
    "봐",
    "부탁해",
    "부탁해요",
    "좀",
    "고쳐",
)
QUESTION_ENDINGS = ("?", "吗", "呢", "뭐야", "인가요", "하나요", "까요")
# A request in Korean or Chinese that is only a topic and this word: "코드 리뷰".
CLOSINGS = {
    "review": "리뷰,검토,审查,评审,审查一下,检查一下,review 一下",
    "research": "조사,리서치,调研,调研一下,研究一下",
}

# With one of these first, a sentence is an order. So it is with any other word before one of `OBJECTS`.
ORDERS = """make update change remove delete drop replace convert use put set run bump upgrade increase decrease reduce
show hide improve give let turn switch test document translate publish install plan prepare send support allow provide
expose include extend adopt accept return display store save export import port prevent avoid disable deprecate log push
trace track cache validate sort limit mock describe retry address work"""
OBJECTS = "the a an this these those our my all every some it"
NOT_VERBS = """in on at for with after before when while if since because from to of by about is are was were has had
got not no please thank only sometimes now today yesterday why how that all both half here there
thanks hi hello just seems looks"""
# These show that the word before them is a thing, though it could be a verb: "deploy is failing".
FINITE = """is are was were isn't aren't wasn't does doesn't don't didn't won't can't cannot has hasn't have keeps fails
crashes hangs breaks broke throws returns shows takes stopped seems looks gives"""
# A text with one of these first, or one of `SPEAKERS` anywhere, is a sentence and not a title.
SUBJECTS = "the this that these it its a an there something nothing users customers when getting"
SPEAKERS = "i we my our me us"
# With no telling word, a sentence that begins so is about the conversation.
ABOUT_THE_TALK = (" i ", " that ", " it ", " you ", " yes ", " no ", " ok ", " thank")

# The tables below are for `Phrases`.
# Evidence for the fitted model, whose pairs of letters are too sparse alone.
HINTS = {
    "fix": """버그, 오류, 에러, 해결, 문제, 잘못, 누락, 안됨, 실패, 깨짐, 현상, 이슈, 오타,
    修复, 修正, 报错, 崩溃, 错误, 问题, 异常, 失败, 失效, 无效, 无法, 不显示, 不生效, 丢失, 解决""",
    "implement": "추가, 구현, 생성, 기능, 도입, 지원, 新增, 添加, 增加, 加上, 实现, 支持, 创建, 集成, 整合, 搭建",
    "refactor": """리팩토링, 리팩터링, 분리, 정리, 개선, 변경, 제거, 삭제, 이동, 추출, 통일,
    重构, 优化, 整理, 拆, 简化, 精简, 调整, 移除, 删除, 重命名, 抽取, 抽离, 解耦, 统一""",
}
_ASKING = """question, how to, how do, how can, how does, how should, wonder*, curious, confused, any idea, anyone know,
    t understand, not sure how, not sure why, want to know, like to know, need to know, difference between,
    is it possible, clarif*,
    궁금, 어디서, 어디에, 어디야, 어떻게, 무슨, 뭐야, 뭐 하는, 뭔가요, 是什么, 干什么, 干嘛, 做什么, 什么意思,
    什么区别, 在哪, 怎么, 为什么, 为啥, 是不是, 有没有"""
_WISHES = """i need a, i need an, we need a, we need an, i want a, i want an, d like a, d like an, d love, would love,
    be nice, be great, be useful, be helpful, be cool, should be able, should support, should allow, can we get,
    can we have, could we get, can i get, ability to, feature request, error handling, error page,
    좋겠, 고 싶, 我想要, 我需要, 我们需要, 希望, 加一个, 加个, 做一个, 写一个"""
SYMPTOMS = """bug, buggy, broken, broke, breaks, crash*, fail*, error, typeerror, exception, regression, wrong*,
    incorrect*, invalid, unexpected*, missing, hang, freez*, stuck, flicker*, leak*, flaky, times out, timed out,
    throws, segfault, panic, blank, misaligned, corrupt*, disappear*, too slow, is slow, is down, is red, keeps,
    undefined, a 500, a 404, nothing happens, does nothing, stopped, unable,
    안 돼, 안돼, 안 되, 안되, 안 됩, 안 됨, 안됨, 안 보, 안 나, 않아요, 않습니다, 꺼져, 멈춰, 깨져,
    에러가, 오류가, 不了, 不上, 不出来, 没反应, 白屏, 错了, 挂了, 报错, 崩溃, 间歇"""
_SMELLS = """a mess, messy, spaghetti, hard to read, hard to maintain, unreadable, duplicated code, tech debt,
    too complex, too complicated, needs&cleanup, needs&refactor*, 지저분, 너무 복잡, 太乱, 很乱, 太复杂, 没用的代码"""
_REMARKS = """not sure, not yet, not now, not really, not what i, t know, t care, t think, t mind, t matter, t worry,
    never mind, makes sense, yes please, go ahead, the other one"""
_DENIALS = "not, never, no longer, cannot, cant, doesnt, wont, t"
_NEEDS = """i need, we need, i want, we want, want to, d like, would like, should, a way to, an option, feature, feat,
    proposal, suggestion, please, a&flag, a&script, a&command, a&endpoint,
    필요해, 필요합니다, 升级一下, 更新一下"""

# What a message with no verb of its own is: the first row that it matches.
STATEMENTS = (
    ("question", _ASKING),
    ("implement", _WISHES),
    ("fix", SYMPTOMS),
    ("refactor", _SMELLS),
    ("none", _REMARKS),
    ("fix", _DENIALS),
    ("implement", _NEEDS),
)
# The same for an order whose verb names no kind. Any other order is to implement.
AIMS = (
    ("fix", "and fix, make&pass, get&working, get&to work, stop&from, crash, crashing, bug, typo, 修复"),
    ("refactor", "unused, dead code, readab*, cleaner, simpler, faster, remove&old, delete&old, 안 쓰는"),
    ("refactor", "没用的, 拆, 重构, 抽成, 抽离, 提取, 优化, 简化, 整理, 重命名"),
)
# Orders that change no code, by how they begin.
CHORES = (
    *("run ", "rerun ", "commit ", "push ", "rebase ", "restart ", "start the ", "open a pr", "copy ", "let me "),
    *("do it", "테스트 돌려", "커밋", "跑一下", "提交代码"),
)
