//! Function types as text, which serves both to compare them and to show the difference.

use std::collections::BTreeMap;

use wasmparser::component_types::{
    ComponentDefinedType, ComponentEntityType, ComponentFuncType, ComponentValType,
};
use wasmparser::types::Types;

/// The signature of each function in an exported interface.
pub(super) fn functions_of(types: &Types, interface: &str) -> BTreeMap<String, String> {
    let Some(ComponentEntityType::Instance(id)) =
        types.component_item_for_export(interface).map(|item| item.ty)
    else {
        return BTreeMap::new();
    };
    let functions = types[id].exports.iter().filter_map(|(name, item)| match item.ty {
        ComponentEntityType::Func(id) => Some((name.clone(), function(types, &types[id]))),
        _ => None,
    });
    functions.collect()
}

/// Parameter names are left out, because calls go by position.
fn function(types: &Types, function: &ComponentFuncType) -> String {
    let params = joined(function.params.iter().map(|(_, param)| value(types, param)));
    let result = function.result.map(|result| format!(" -> {}", value(types, &result)));
    let keyword = if function.async_ { "async func" } else { "func" };
    format!("{keyword}({params}){}", result.unwrap_or_default())
}

fn value(types: &Types, of: &ComponentValType) -> String {
    let defined = match of {
        ComponentValType::Primitive(primitive) => return primitive.to_string(),
        ComponentValType::Type(id) => &types[*id],
    };
    match defined {
        ComponentDefinedType::Primitive(primitive) => primitive.to_string(),
        ComponentDefinedType::Record(record) => {
            let fields = record.fields.iter();
            format!(
                "{{{}}}",
                joined(fields.map(|(name, of)| format!("{name}: {}", value(types, of))))
            )
        }
        ComponentDefinedType::Tuple(tuple) => {
            format!("tuple<{}>", joined(tuple.types.iter().map(|of| value(types, of))))
        }
        ComponentDefinedType::Enum(cases) => {
            format!("enum {{{}}}", joined(cases.iter().map(ToString::to_string)))
        }
        ComponentDefinedType::List { element, .. } => format!("list<{}>", value(types, element)),
        ComponentDefinedType::Option { ty, .. } => format!("option<{}>", value(types, ty)),
        _ => "a type that no hook uses".to_owned(),
    }
}

fn joined(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(", ")
}
