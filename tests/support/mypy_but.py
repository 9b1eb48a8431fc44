"""A mypy plugin that checks the names and types given to `Frozen.but`, as mypy does for `dataclasses.replace`."""

from mypy.expandtype import expand_type_by_instance
from mypy.maptype import map_instance_to_supertype
from mypy.nodes import ARG_NAMED_OPT, ARG_STAR2, Var
from mypy.plugin import Plugin
from mypy.types import Instance, TypeVarType, get_proper_type

FROZEN = "skyref_rules.core.frozen.Frozen"


class ButPlugin(Plugin):
    def get_method_signature_hook(self, fullname):
        return with_fields if fullname.endswith(".but") else None


def with_fields(context):
    """The signature of `but`, with a keyword for each of the model's fields."""
    model = get_proper_type(context.type)
    if isinstance(model, TypeVarType):
        model = get_proper_type(model.upper_bound)
    unpacks = ARG_STAR2 in getattr(context.context, "arg_kinds", ())
    if unpacks or not isinstance(model, Instance) or not model.type.has_base(FROZEN):
        return context.default_signature
    fields = fields_of(model)
    return context.default_signature.copy_modified(
        arg_names=list(fields), arg_types=list(fields.values()), arg_kinds=[ARG_NAMED_OPT] * len(fields)
    )


def fields_of(model):
    fields = {}
    for base in reversed(model.type.mro):
        if not base.has_base(FROZEN):
            continue
        for name, symbol in base.names.items():
            field = symbol.node
            if isinstance(field, Var) and field.type and not (field.is_classvar or field.is_inferred):
                fields[name] = expand_type_by_instance(field.type, map_instance_to_supertype(model, base))
    return {name: kind for name, kind in fields.items() if not name.startswith("_")}


def plugin(version):
    return ButPlugin
