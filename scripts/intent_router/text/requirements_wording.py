"""How tickets mark a demand, in the languages that we know. Checkboxes and labels such as FR-001 need no entry."""

import re


def _any_of(phrases: str) -> re.Pattern[str]:
    return re.compile("|".join(phrase.strip() for phrase in phrases.split(",")), re.IGNORECASE)


# Headings. Whatever stands under one of these is demanded, a paragraph too.
REQUIREMENTS = _any_of(
    r"""\brequirements?\b, acceptance, success criteria, definition of done, done when, ^ac$, must.haves?,
    anforderung, (akzeptanz|abnahme)kriteri, exigences?, critères d.acceptation, requisit[oi], requerimientos,
    crit[eé]rios de ace[pi]ta, criteri di accettazione, vereisten, acceptatiecriteria, wymagania, kryteria akceptacji,
    требования, критерии при[её]мки, вимоги, gereksinim, kabul kriter, yêu cầu, persyaratan, المتطلبات,
    要件, 要求, 受け?入れ?(基準|条件), 完了条件, 需求, [验驗]收, 요구 ?사항, (인수|수용|완료) ?(기준|조건)"""
)
# Under these, only the items of a list are.
WORK = _any_of(
    r"""^expected\b, ^desired\b, ^(implementation |test )?plan\b, ^(implementation|steps?|phase|tasks?|to.?dos?)\b,
    ^((proposed|required|what) )?changes\b, ^(deliverables|constraints|goals|verification|measurable outcomes)$,
    ^(in )?scope$, aufgaben, erwartetes, tâches, attendu, tareas, tarefas, esperado, задачи, ожидаем,
    期待, やること, タスク, 任务, 期望, 预期, 计划, 計画, 할 ?일, 기대, 계획"""
)
# Under these, nothing is, whatever it says.
NO_DEMANDS = _any_of(
    r"""(to|how to) reproduce, ^repro(duction|duce)?\b, ^(current|actual|observed) (behaviou?r|results?|output),
    out.of.scope, non.?goals, ^alternatives, ^(relevant |error )?(logs?|log output|traceback|stack ?trace)$,
    ^(environment|system info\w*|screenshots?|code of conduct|open questions)$, review & acceptance checklist,
    ^execution (status|flow), ^quick guidelines, reproduzieren, reproduire, reproducir, reproduzir, riprodurre,
    воспроизв, 再現, 复现, 重现, 재현, 対象外, スコープ外, 범위 외"""
)
# These end a list of demands, even as its subheading.
BACKGROUND = _any_of(
    r"""^(background|context|introduction|overview|notes?|references|rationale|risks|glossary|assumptions)$,
    ^key entities, ^dependencies$, ^user stor(y|ies), ^背景$, ^概要$, ^배경$"""
)
FORM_LABEL = _any_of(r"(issue |pr |bug )?(title|description|summary), (describe|what is) the \w+\??")

MUST = _any_of(
    r"""\b(must|shall)\b, (?-i:\b(SHOULD|REQUIRED)\b), \b(muss|müssen|darf nicht|doit|doivent|deben?|deberán?)\b,
    \b(devem?|devono|moet|moeten|musi|muszą|долж(ен|на|но|ны)|повин(ен|на|ні)|harus)\b, m[ae]l[ıi]d[ıi]r\b, يجب,
    必[须須], 不得, なければな, てはな(らない|りません), ものとする, [어아여해]야 ?(한다|합니다|함)"""
)
