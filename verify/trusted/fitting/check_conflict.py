"""Examples that no hypothesis fits, none of which can be spared.

It is a refutation of the question `fitting`, and a hypothesis for the others without each one.
"""

from verify.trusted.core import check_refutation
from verify.trusted.core.errors import InputError
from verify.trusted.core.finding import Certificate, Finding, listed, require
from verify.trusted.core.question import read_question
from verify.trusted.fitting.encode_fitting import Fitting, fitting


def check(certificate: Certificate) -> Finding:
    question = read_question(certificate)
    if type(question) is not Fitting or question != fitting(question.sample):
        raise InputError("a conflict is about fitting examples with no error")
    sample, fits = question.sample, listed(certificate, "without")
    require(len(fits) == len(sample.examples), "each example needs a hypothesis for the others")
    for spared, data in enumerate(fits):
        errors = sample.errors(sample.base.read_hypothesis(data), question.loss)
        require(sum(errors) == errors[spared], f"hypothesis {spared} does not fit the others")
    check_refutation.check(certificate)
    proves = f"no hypothesis of {sample.base} fits these {sample}, but without any one, some does"
    return Finding(proves, upper=0)
