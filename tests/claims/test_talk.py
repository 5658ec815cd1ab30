from claims.talk import TALK
from verify.claims.discovery import all_claims


def test_every_statement_has_a_claim_and_every_claim_a_statement():
    statements = [statement for section in TALK.values() for statement in section]
    assert all(statement.claims for statement in statements)
    assert {name for statement in statements for name in statement.claims} == set(all_claims())


def test_every_open_question_has_a_page_of_its_own():
    claims = all_claims()
    for statement in (s for section in TALK.values() for s in section if s.text.startswith("Open")):
        assert any(claims[name].extend for name in statement.claims)
