"""What `intent requirements` takes for a demand."""

import pytest

ISSUE = """\
# Export fails on large orders

<!-- You must fill in every section. -->
- [x] I have searched the existing issues

## Steps to reproduce
1. Open an order. You must be logged in.
2. Press Export

## What happens
```text
- [ ] the size must be positive
```
ValueError: size must be positive

> Ops said that it must be the proxy.

It worked in May. The export must finish within a minute. Must it stream?

## Acceptance criteria
- [ ] Orders of 10,000 lines are exported
  as one file
  - with a header
  - [ ] in UTF-8
- An empty order answers 404

### Errors
1. A timeout is logged

## Out of scope
- [ ] PDF must wait
"""
SPEC_KIT = """\
# Feature Specification: Export

### User Story 1 - Reading the requirements (Priority: P1)
- a buyer wants a file

**Acceptance Scenarios**:

1. **Given** an order, **When** it is exported, **Then** a file is sent

## Requirements *(mandatory)*
### Functional Requirements
- **FR-001**: Exports are CSV
### Key Entities
- **Order**: what was bought
"""
KIRO = """\
# Requirements Document

## はじめに
- 背景の説明

### Requirement 1: エクスポート
**Objective:** 管理者として、注文を出力したい

#### Acceptance Criteria
1. When 管理者が押した場合, the Exporter shall CSV を返す
2. 空の注文は 404 を返す
"""
OPENSPEC = """\
## ADDED Requirements
### Requirement: Export
The CLI SHALL export orders.

#### Scenario: Empty order
- **WHEN** it is empty
- **THEN** nothing is written

## REMOVED Requirements
### Requirement: Fax
"""


def listed(folder, ticket):
    return [(found["line"], found["text"]) for found in folder.json("requirements", "-", stdin=ticket)["requirements"]]


def test_an_issue_gives_its_demands_and_not_its_steps_logs_or_form(folder):
    assert listed(folder, ISSUE) == [
        (18, "The export must finish within a minute."),
        (21, "Orders of 10,000 lines are exported as one file - with a header"),
        (24, "in UTF-8"),
        (25, "An empty order answers 404"),
        (28, "A timeout is logged"),
    ]
    assert folder.run("requirements", "-", stdin=ISSUE).out.startswith("r1 (line 18): The export must")


@pytest.mark.parametrize(
    ("ticket", "lines"),
    [
        (SPEC_KIT, [8, 12]),
        (KIRO, [10, 11]),
        ("# Plan: export\n\n## Context\n- it is slow\n\n## Steps\n1. Add a writer\n2. Stream it\n", [7, 8]),
        ("Steps to reproduce:\n1. Run it\n\nThe fix must keep the API.\n\nRequirements:\n* be quick\n", [4, 7]),
        ("Export\n\nAcceptance criteria\n\nIt is CSV\n\nIt has a header\n", [5, 7]),
        ("Requirements\n------------\n| what | limit |\n|---|---|\n| rows | 100 |\n", [5]),
        ("Export\n\nThe file must have:\n- a header\n- a total\n", [4, 5]),
        ("## 재현 방법\n1. 실행\n## 요구 사항\n- CSV로 내보낸다\n", [4]),
        ("导出很慢。导出必须在一分钟内完成。", [1]),
        ("## Akzeptanzkriterien\n- Die Datei ist CSV\n", [2]),
        ("## Mahitaji\n- [ ] Faili ni CSV\n- maelezo\n", [2]),
        ("Export is slow, and it would be nice to have `must_fit` honoured.\n\n- seen on Linux\n", []),
        ("", []),
    ],
)
def test_each_layout_is_read_as_it_is(folder, ticket, lines):
    assert [line for line, _ in listed(folder, ticket)] == lines


def test_an_openspec_requirement_or_scenario_is_one_demand(folder):
    assert listed(folder, OPENSPEC) == [
        (2, "Requirement: Export. The CLI SHALL export orders."),
        (5, "Scenario: Empty order. **WHEN** it is empty **THEN** nothing is written"),
        (10, "Remove Requirement: Fax."),
    ]


@pytest.mark.parametrize("ticket", [ISSUE, SPEC_KIT, KIRO, OPENSPEC])
def test_a_file_saved_on_windows_gives_the_same(folder, ticket):
    assert listed(folder, "\ufeff" + ticket.replace("\n", " \r\n")) == listed(folder, ticket)
