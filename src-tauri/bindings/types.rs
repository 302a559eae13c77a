//! [`Types`]: Rust types as TypeScript.

use std::any::type_name;
use std::collections::{BTreeMap, HashMap};

use syn::{GenericArgument, PathArguments, Type};
use ts_rs::{Config, TS, TypeVisitor};

pub struct Types {
    config: Config,
    declarations: BTreeMap<String, String>,
    /// The TypeScript name of each type that was added, by its Rust name.
    names: HashMap<&'static str, String>,
}

impl Types {
    pub fn new() -> Self {
        // JSON has no big integers, and no figure here comes near 2^53.
        let config = Config::new().with_large_int("number");
        Self { config, declarations: BTreeMap::new(), names: HashMap::new() }
    }

    pub fn add<T: TS + 'static>(&mut self) {
        let name = type_name::<T>().rsplit("::").next().unwrap();
        assert!(self.names.insert(name, T::ident(&self.config)).is_none(), "{name} comes twice");
        self.visit::<T>();
    }

    pub fn declarations(self) -> String {
        self.declarations.into_values().collect::<Vec<_>>().join("\n\n")
    }

    /// A type from a command's signature. The declared ones are taken to be imported as `types`.
    pub fn translate(&self, rust: &Type) -> String {
        let all = |types: Vec<&Type>| types.iter().map(|it| self.translate(it)).collect::<Vec<_>>();
        if let Type::Tuple(tuple) = rust {
            let members = all(tuple.elems.iter().collect()).join(", ");
            return if members.is_empty() { "void".into() } else { format!("[{members}]") };
        }
        let (name, arguments) = name_and_arguments(rust);
        match (name.as_str(), all(arguments).as_slice()) {
            ("bool", []) => "boolean".into(),
            ("Id" | "u32" | "usize" | "f64", []) => "number".into(),
            ("Password" | "String", []) => "string".into(),
            ("Value", []) => "unknown".into(),
            ("Option", [value]) => format!("{value} | null"),
            ("Vec", [item]) => format!("Array<{item}>"),
            ("HashMap", [key, value]) => format!("Record<{key}, {value}>"),
            ("Channel", [message]) => format!("(message: {message}) => void"),
            // An error rejects the promise.
            ("Result", [value, ..]) => value.clone(),
            (name, _) => match self.names.get(name) {
                Some(declared) => format!("types.{declared}"),
                None => panic!("a command uses {name}: add it to `types_of_commands`"),
            },
        }
    }
}

impl TypeVisitor for Types {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Numbers, lists and the like have no declaration.
        if T::output_path().is_none() {
            return;
        }
        let name = T::ident(&self.config);
        let declaration =
            format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config));
        match self.declarations.insert(name.clone(), declaration.clone()) {
            Some(earlier) => assert_eq!(earlier, declaration, "two types are called {name}"),
            None => T::visit_dependencies(self),
        }
    }
}

/// Of `tauri::Result<Vec<u8>>`, these are `Result` and `Vec<u8>`.
pub fn name_and_arguments(rust: &Type) -> (String, Vec<&Type>) {
    let Type::Path(path) = rust else { panic!("a command takes and returns owned, named types") };
    let last = path.path.segments.last().unwrap();
    let mut types = Vec::new();
    if let PathArguments::AngleBracketed(arguments) = &last.arguments {
        for argument in &arguments.args {
            if let GenericArgument::Type(argument) = argument {
                types.push(argument);
            }
        }
    }
    (last.ident.to_string(), types)
}
