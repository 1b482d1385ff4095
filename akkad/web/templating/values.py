"""A template's expressions as functions. Anything out of the ordinary is left to Django."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.template import Context
from django.template.base import FilterExpression, Variable, VariableDoesNotExist
from django.utils.safestring import SafeData, mark_safe

Value = Callable[[Context], Any]
BY_NUMBER = {kind.__getitem__ for kind in (tuple, list, str, range)}


@cache
def _takes_names(kind: type) -> bool:
    """Django tries `thing["name"]` before `thing.name`, and catching the failure is most of its cost."""
    subscript = getattr(kind, "__getitem__", None)
    return subscript is not None and subscript not in BY_NUMBER


def _called(function: Any) -> Any:
    if getattr(function, "do_not_call_in_templates", False):
        return function
    return "" if getattr(function, "alters_data", False) else function()


def _lookup(variable: Variable, missing: str | None) -> Value:
    first, *names = variable.lookups or ()

    def find(context: Any) -> Any:
        for scope in reversed(context.dicts):
            if first in scope:
                value = scope[first]
                break
        else:
            return missing
        try:
            if callable(value):
                value = _called(value)
            for name in names:
                kind: type = type(value)
                if kind is dict:
                    value = value[name] if name in value else getattr(value, name)
                elif value is None:
                    return missing
                elif _takes_names(kind):
                    try:
                        value = value[name]
                    except (TypeError, AttributeError, LookupError, ValueError):
                        value = getattr(value, name)
                else:
                    value = getattr(value, name)
                if callable(value):
                    value = _called(value)
        except Exception as error:
            if getattr(error, "silent_variable_failure", False):
                return ""
            if not isinstance(error, AttributeError | TypeError):
                raise
            try:  # an index, a missing attribute or a fault in a property: Django tells which
                return variable.resolve(context)
            except VariableDoesNotExist:
                return missing
        return value

    return find


def _filtered(inner: Value, function: Any, arguments: list[tuple[bool, Any]]) -> Value:
    keeps_safe = getattr(function, "is_safe", False)

    def apply(context: Context) -> Any:
        value = inner(context)
        given = [each.resolve(context) if varies else mark_safe(each) for varies, each in arguments]
        result = function(value, *given)
        return mark_safe(result) if keeps_safe and isinstance(value, SafeData) else result

    return apply


def value_of(expression: FilterExpression, missing: str | None = "") -> Value:
    """`missing` stands for a name that is not there: None in a condition or a loop."""
    variable = expression.var
    if isinstance(variable, str) and not expression.filters:
        return lambda context: variable
    needs_context = any(
        getattr(function, need, False)
        for function, _ in expression.filters
        for need in ("expects_localtime", "needs_autoescape")
    )
    if needs_context or not isinstance(variable, Variable) or not variable.lookups or variable.translate:
        return lambda context: expression.resolve(context, ignore_failures=missing is None)
    value = _lookup(variable, missing)
    for function, arguments in expression.filters:
        value = _filtered(value, function, arguments)
    return value
