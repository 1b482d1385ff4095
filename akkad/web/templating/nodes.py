"""The commonest nodes as functions that write straight into the page. Django draws the others."""

from collections.abc import Callable
from datetime import date, time
from decimal import Decimal
from functools import cache, singledispatch
from html import escape
from typing import Any

from django.template import Context, Engine, Node, NodeList
from django.template.base import TextNode, VariableDoesNotExist, VariableNode, render_value_in_context
from django.template.defaulttags import (
    CycleNode,
    FirstOfNode,
    ForNode,
    IfChangedNode,
    IfNode,
    URLNode,
    WithNode,
)
from django.template.library import SimpleNode
from django.template.loader_tags import BlockNode, ExtendsNode, IncludeNode
from django.templatetags.static import StaticNode, static
from django.utils.safestring import SafeString

from akkad.web.addresses import address
from akkad.web.templating.values import Value, value_of

Write = Callable[[str], None]
Draw = Callable[[Any, Write], None]
# These keep state for the template that they are in, so it must be entered in Django's way.
STATEFUL: Any = (BlockNode, ExtendsNode, CycleNode, IfChangedNode)
FORMATTED = (int, float, Decimal, date, time)  # which Django words by its settings


def quicken(nodes: NodeList, engine: Engine) -> None:
    """The nodes stay as they are, for `extends` and partials to search."""
    if "render" in vars(nodes):
        return
    draw = _sequence(nodes, engine)

    def render(context: Context) -> SafeString:
        pieces: list[str] = []
        draw(context, pieces.append)
        return SafeString("".join(pieces))

    # What a child template gives is its parent's whole page, which is too long to copy for nothing.
    is_child = len(nodes) == 1 and isinstance(nodes[0], ExtendsNode)
    vars(nodes)["render"] = nodes[0].render if is_child else render


def _sequence(nodes: NodeList, engine: Engine) -> Draw:
    texts, draws = [""], []
    for node in nodes:
        if isinstance(node, TextNode):
            texts[-1] += node.s
        else:
            draws.append(_drawing(node, engine))
            texts.append("")
    opening, steps = texts[0], list(zip(draws, texts[1:], strict=True))

    def draw(context: Context, write: Write) -> None:
        write(opening)
        for step, text in steps:
            step(context, write)
            write(text)

    return draw


def _by_django(node: Node, engine: Engine) -> Draw:
    for name in node.child_nodelists:
        if inner := getattr(node, name, None):
            quicken(inner, engine)
    return lambda context, write: write(node.render(context))


_drawing = singledispatch(_by_django)


def _escaped(value: object) -> str:
    text = str(value)
    return text if isinstance(text, SafeString) else escape(text)


@_drawing.register
def _variable(node: VariableNode, engine: Engine) -> Draw:
    find = value_of(node.filter_expression)

    def draw(context: Context, write: Write) -> None:
        value = find(context)
        kind = type(value)
        if kind is int:
            write(str(value))
        elif kind is str and context.autoescape:
            write(escape(value))
        elif isinstance(value, FORMATTED) or not context.autoescape:
            write(render_value_in_context(value, context))
        else:
            write(_escaped(value))

    return draw


@_drawing.register
def _simple_tag(node: SimpleNode, engine: Engine) -> Draw:
    if type(node) is not SimpleNode or node.target_var:
        return _by_django(node, engine)
    parts: Any = node
    arguments: list[Value] = [lambda context: context] if node.takes_context else []
    arguments += map(value_of, parts.args)
    named = [(name, value_of(expression)) for name, expression in parts.kwargs.items()]

    def draw(context: Context, write: Write) -> None:
        given = {name: find(context) for name, find in named} if named else {}
        output = parts.func(*[find(context) for find in arguments], **given)
        write(_escaped(output) if context.autoescape else str(output))

    return draw


@_drawing.register
def _first_of(node: FirstOfNode, engine: Engine) -> Draw:
    """Most of its names are missing, and Django raises an error for each."""
    parts: Any = node
    candidates = [value_of(expression, missing=None) for expression in parts.vars]

    def draw(context: Context, write: Write) -> None:
        first = next(filter(None, (find(context) for find in candidates)), None)
        text = "" if first is None else render_value_in_context(first, context)
        if parts.asvar:
            context[parts.asvar] = text
        else:
            write(text)

    return draw


@_drawing.register
def _static(node: StaticNode, engine: Engine) -> Draw:
    parts: Any = node
    if not isinstance(parts.path.var, str) or parts.path.filters or node.varname:
        return _by_django(node, engine)
    url = cache(lambda: escape(static(parts.path.var)))  # at the first use, once the files are collected
    return lambda context, write: write(url())


def _condition(test: Any) -> Value:
    """Operators stay Django's, with quicker operands."""
    if test.id == "literal":
        test.eval = value_of(test.value, missing=None)
    for operand in filter(None, (getattr(test, "first", None), getattr(test, "second", None))):
        _condition(operand)
    holds: Value = test.eval
    return holds


@_drawing.register
def _if(node: IfNode, engine: Engine) -> Draw:
    branches = [
        (_condition(test) if test else None, _sequence(nodes, engine))
        for test, nodes in node.conditions_nodelists
    ]

    def draw(context: Context, write: Write) -> None:
        for holds, body in branches:
            try:
                is_taken = holds is None or holds(context)
            except VariableDoesNotExist:  # a filter's argument
                continue
            if is_taken:
                body(context, write)
                return

    return draw


def _scoped(names: dict[str, Any], body: Draw) -> Draw:
    values = [(name, value_of(expression)) for name, expression in names.items()]

    def draw(context: Any, write: Write) -> None:
        context.dicts.append({name: find(context) for name, find in values})
        try:
            body(context, write)
        finally:
            context.dicts.pop()

    return draw


@_drawing.register
def _with(node: WithNode, engine: Engine) -> Draw:
    return _scoped(node.extra_context, _sequence(node.nodelist, engine))


@_drawing.register
def _for(node: ForNode, engine: Engine) -> Draw:
    parts: Any = node
    find, names = value_of(parts.sequence, missing=None), parts.loopvars
    body, if_empty = _sequence(parts.nodelist_loop, engine), _sequence(parts.nodelist_empty, engine)

    def draw(context: Any, write: Write) -> None:
        found, loop = find(context), {"parentloop": context.get("forloop", {})}
        items, scopes = [] if found is None else list(found), context.dicts
        depth, last, scope = len(scopes), len(items) - 1, {"forloop": loop} if items else {}
        scopes.append(scope)
        try:
            for place, item in enumerate(reversed(items) if parts.is_reversed else items):
                loop["counter0"], loop["revcounter0"] = place, last - place
                loop["counter"], loop["revcounter"] = place + 1, last - place + 1
                loop["first"], loop["last"] = place == 0, place == last
                if len(names) == 1:
                    scope[names[0]] = item
                else:
                    scopes[depth + 1 :] = [dict(zip(names, item, strict=True))]
                body(context, write)
            if not items:
                if_empty(context, write)
        finally:
            del scopes[depth:]

    return draw


@_drawing.register
def _include(node: IncludeNode, engine: Engine) -> Draw:
    parts: Any = node
    name, slowly = parts.template.var, _by_django(node, engine)
    if not isinstance(name, str) or parts.template.filters or parts.isolated_context:
        return slowly
    chosen: list[Draw] = []  # at the first use, since a template may include itself

    def draw(context: Context, write: Write) -> None:
        if not chosen:
            nodes = engine.get_template(name).nodelist
            is_plain = "#" not in name and not nodes.get_nodes_by_type(STATEFUL)
            chosen.append(_scoped(parts.extra_context, _sequence(nodes, engine)) if is_plain else slowly)
        chosen[0](context, write)

    return draw


@_drawing.register
def _url(node: URLNode, engine: Engine) -> Draw:
    route, slowly = node.view_name.var, _by_django(node, engine)
    if not isinstance(route, str) or node.view_name.filters or node.kwargs or node.asvar:
        return slowly
    arguments = [value_of(argument) for argument in node.args]

    def draw(context: Context, write: Write) -> None:
        given = [find(context) for find in arguments]
        if all(type(each) is int for each in given):
            write(address(route, *given))
        else:
            slowly(context, write)

    return draw
