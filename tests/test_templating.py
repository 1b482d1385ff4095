"""Our quicker way of drawing a template gives what Django's own gives."""

import gc
import weakref
from datetime import UTC, datetime
from decimal import Decimal
from types import MappingProxyType, SimpleNamespace

import pytest
from django.core.exceptions import ObjectDoesNotExist
from django.template import Context, Engine, Library
from django.template.loader import render_to_string
from django.utils.functional import SimpleLazyObject
from django.utils.safestring import SafeString

from akkad.rules.terms import Stat

PARTS = {
    "row.html": "{{ word }}{{ extra }}{% firstof word as seen %}",
    "turns.html": "{% cycle 'a' 'b' %}",
    "tree.html": "({% for tree in tree %}{% include 'tree.html' %}{% endfor %})",
    "frame.html": "<{% block body %}{{ word }}{% endblock %}>",
}


class Thing:
    name, nothing = "<b>", None

    def shout(self):
        return "'Hi'"

    def needs(self, argument):
        return argument

    def delete(self):
        raise AssertionError

    delete.alters_data = True

    @property
    def absent(self):
        raise ObjectDoesNotExist

    @property
    def broken(self):
        return self.misspelt

    def __str__(self):
        return "a & b"


class Marked:
    def __str__(self):
        return SafeString("<hr>")


register = Library()
register.simple_tag(lambda value, end="": f"{value}{end}" if end else str(value), name="echo")
register.simple_tag(lambda context: context["word"], takes_context=True, name="whose")

VALUES = {
    "word": "<i>\"é'&",
    "safe": SafeString("<i>"),
    "thing": Thing(),
    "marked": Marked(),
    "lazy_word": SimpleLazyObject(lambda: "<u>"),
    "half": Decimal("0.50"),
    "lazy": SimpleLazyObject(lambda: SimpleNamespace(name="<u>")),
    "table": {"a": 1234567, "items": "own", 2: "two"},
    "plain": {"a": 1, "b": "<"},
    "frozen": MappingProxyType({"a": 1.5}),
    "pairs": [(1, "x"), (2, "<y>")],
    "tree": [[], [[]]],
    "stat": Stat.MGT,
    "moment": datetime(2026, 1, 2, 3, 4, tzinfo=UTC),
    "counting": lambda: (number for number in (1, 2, 3)),
}


def drawn(source, loader):
    loaders = [(loader, [("django.template.loaders.locmem.Loader", PARTS | {"page": source})])]
    engine = Engine(loaders=loaders, builtins=[__name__], libraries={"static": "django.templatetags.static"})
    return engine.get_template("page").render(Context(VALUES, use_l10n=False))


@pytest.mark.parametrize(
    "source",
    [
        "{{ word }} {{ safe }} {{ thing }} {{ thing.name }} {{ lazy.name }} {{ stat }} {{ moment }} {{ 7 }}",
        "{{ table.a }} {{ table.items }} {{ table.2 }} {{ frozen.a }} {{ pairs.1.1 }} "
        "{{ pairs.9 }} {{ True }}",
        "{{ gone }}|{{ gone.name }}|{{ thing.gone }}|{{ thing.nothing }}|"
        "{{ thing.nothing.name }}|{{ plain.z }}",
        "{{ thing.shout }} {{ thing.needs }} {{ thing.delete }} {{ thing.absent }} {{ thing.absent.name }}",
        "{{ word|upper }} {{ safe|lower }} {{ gone|default:word }} "
        "{{ gone|default:'<' }} {{ pairs|join:'&' }}",
        "{{ moment|date:'Y' }} {{ word|safe|capfirst }} {% autoescape off %}{{ word }}{% endautoescape %}",
        "{% if gone is None and not thing.gone %}a{% endif %}{% if gone|length %}b"
        "{% elif 2 > 1 %}c{% endif %}",
        "{% if word > 1 %}a{% elif word|default:gone %}b{% else %}c{% endif %}"
        "{% if 'a' in plain %}d{% endif %}",
        "{% if thing.absent is None %}a{% endif %}{% if thing.absent == '' %}b{% endif %}",
        "{% for n, word in pairs reversed %}{{ n }}{{ word }}{{ forloop.revcounter }}{% endfor %}{{ word }}",
        "{% for n in counting %}{% for key in plain %}{{ forloop.parentloop.counter }}{{ forloop.counter0 }}"
        "{{ forloop.first }}{{ forloop.last }}{{ forloop.revcounter0 }}{% endfor %}{% endfor %}{{ n }}",
        "{% for n in gone %}a{% empty %}b{{ forloop }}{% endfor %}"
        "{% for k, v in plain.items %}{{ v }}{% endfor %}",
        "{% for n, word in pairs %}{{ kept }}{% firstof n as kept %}{% ifchanged %}a"
        "{% endifchanged %}{% endfor %}",
        "{% firstof gone thing.nothing 0 word %}|{% firstof thing.absent '<' %}|{% firstof gone half %}|"
        "{% firstof gone %}|{% firstof gone safe as kept %}{{ kept }}{% firstof gone as kept %}{{ kept }}",
        "{% with word=safe other=word %}{{ word }}{{ other }}{% endwith %}{{ word }}{{ other }}",
        "{% include 'row.html' with extra=stat %}{{ seen }}{{ extra }}{% include 'row.html' only %}",
        "{% for n in counting %}{% include 'turns.html' %}{% cycle 1 2 %}{% endfor %}"
        "{% include 'tree.html' %}",
        "{% extends 'frame.html' %}{% block body %}{% if word %}{{ block.super }}{% endif %}"
        "{% include 'frame.html' %}{% endblock %}",
        "{{ lazy_word }} {{ marked }} {{ half }} {{ pairs }} {% with word='<' %}{{ word }}{% endwith %}",
        "{% load static %}{% static 'icon.svg' %} {% static word %} {% static 'a.js' as at %}{{ at }}",
        "{% echo word %}{% echo safe end=thing.name %}{% echo gone as said %}[{{ said }}]{% whose %}"
        "{% autoescape off %}{% echo word end='<' %}{{ thing }}{% endautoescape %}{% echo marked %}",
        "{% url 'campaigns:pick' 7002 table.a %} {% url 'campaigns:home' %} {% url 'sheets:sheet' '4' %}",
    ],
)
def test_a_template_reads_as_it_would_in_django(source):
    ours = drawn(source, "akkad.web.templating.Loader")
    assert ours == drawn(source, "django.template.loaders.cached.Loader")
    assert isinstance(ours, SafeString)


def test_a_fault_in_a_property_is_not_hidden():
    with pytest.raises(AttributeError, match="misspelt"):
        drawn("{{ thing.broken }}", "akkad.web.templating.Loader")


def test_what_a_page_showed_is_freed_without_a_search_for_cycles(rf):
    thing = Thing()
    still_there = weakref.ref(thing)
    gc.disable()
    try:
        render_to_string("components/ask.html", {"thing": thing}, rf.get("/"))
        del thing
        assert still_there() is None
    finally:
        gc.enable()
