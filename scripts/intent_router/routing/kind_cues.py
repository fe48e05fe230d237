"""The words that tell one kind of request from another. Each table is for `Wording.any_of` unless it says otherwise."""

# What may stand before a request's verb.
LEADS = (
    *("please ", "pls ", "can you ", "could you ", "would you ", "will you ", "can we ", "let's ", "lets ", "now "),
    *("i need you to ", "i want you to ", "i'd like you to ", "i need to ", "i want to ", "i'd like to ", "help me "),
    *("we need to ", "we should ", "go ahead and ", "go and ", "just ", "also ", "and ", "then ", "ok ", "okay "),
    *("quickly ", "do some ", "请你", "请", "帮我", "帮忙", "麻烦", "再", "先"),
)

# A clause that opens with one of these is of that kind, whatever follows. Plain text, with commas between.
OPENINGS = {
    "continue": "continue,resume,carry on,keep going,keep working,pick up where,proceed,finish the,finish what,"
    "where were we,go on,go ahead with,next step,do the next,继续,接着,上次,계속,이어서,하던",
    "review": "review,code review,audit,inspect,critique,proofread,look over,go over,check my,check this,check the,"
    "check our,double-check,double check,sanity check,analyze,analyse,审查,检查,审核,评审,审计,走查",
    "research": "research,investigate,compare,evaluate,look up,look into,find out,search for,search the web,explore,"
    "survey,gather information,调查,调研,研究,比较,对比,评估,查一下,搜一下,搜索一下",
    "refactor": "refactor,restructure,reorganize,reorganise,rename,extract,split,simplify,clean up,cleanup,tidy,"
    "deduplicate,decouple,optimize,optimise,speed up,rewrite,modernize,modernise,migrate,move,inline,consolidate,"
    "redesign,reformat,remove unused,remove dead,重构,拆分,整理",
    "fix": "fix,debug,repair,resolve,troubleshoot,diagnose,correct,patch,hotfix,修复,修一下,改一下,排查,解决",
    "implement": "add,create,implement,build a,build an,build the,build me,write,make a,make an,generate,set up,"
    "setup a,develop,introduce,scaffold,integrate,design,draft,deploy,configure,enable,做一个,做个,写一个,写个,"
    "加一个,加个,建一个,创建,实现",
    "question": "how,what,what's,why,when should,where,which,who,is there,is it,is this,is the,are there,are we,"
    "does,do i,do we,can i,should i,should we,explain,tell me,walk me through,为什么,怎么,如何,什么是,解释",
}

# Korean puts the verb last. These count where the clause ends as a request does.
KOREAN_VERBS = {
    "continue": "계속,이어서,마저",
    "review": "리뷰,검토,점검,확인,분석,살펴,체크",
    "research": "조사,리서치,알아봐,알아보,찾아,검색,탐색,비교,수집,평가",
    "refactor": "리팩토링,리팩터링,정리,분리,개선,최적화,나눠,쪼개",
    "fix": "수정,고쳐,고치,해결,디버깅,디버그",
    "implement": "추가,구현,만들,생성,작성,개발,붙여,설계,배포,적용,넣어,짜줘,써줘",
    "question": "설명,알려",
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

# Elsewhere in the text, these are evidence for the fitted model.
HINTS = {
    "fix": """fix, bug, error, crash, broken, fail, failure, wrong, incorrect, exception, regression, hang, leak, flaky,
    timeout, times out, not working, doesn't work, does not work, stopped working, throws, typo, segfault, 500, slow,
    버그, 오류, 에러, 해결, 문제, 잘못, 누락, 안됨, 안돼, 실패, 깨짐, 현상, 이슈, 오타,
    修复, 修正, 报错, 崩溃, 错误, 问题, 异常, 失败, 超时, 失效, 无效, 无法, 不显示, 不生效, 丢失, 解决, 闪退, 卡死""",
    "implement": """add, feature, support, implement, allow, new, option, proposal, ability,
    추가, 구현, 생성, 기능, 도입, 지원, 新增, 添加, 增加, 加上, 实现, 支持, 创建, 新建, 集成, 接入, 整合, 搭建""",
    "refactor": """refactor, rename, cleanup, simplify, 리팩토링, 리팩터링, 분리, 정리, 개선, 변경, 제거, 삭제,
    이동, 추출, 통일,
    重构, 优化, 整理, 拆, 简化, 精简, 调整, 移除, 删除, 重命名, 抽取, 抽离, 解耦, 统一""",
    "question": "how, why, what, question",
}
# With one of these first, a sentence is an order and not a question.
ORDERS = """make update change remove delete drop replace convert use put set run bump upgrade increase decrease reduce
show hide improve give let turn switch test document translate publish install plan prepare send support allow"""
