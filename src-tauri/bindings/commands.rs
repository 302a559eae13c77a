//! A TypeScript function for each Rust function that is marked `#[tauri::command]`.

use std::fs;
use std::path::Path;

use syn::{Expr, ExprLit, FnArg, Item, ItemFn, Lit, Pat, ReturnType};

use super::types::{Types, name_and_arguments};

const HEADER: &str = r#"// Each function runs the shell's command of the same name.

import { Channel, invoke } from "@tauri-apps/api/core";
import type * as types from "./types";"#;

/// Tauri fills in parameters of these types itself.
const INJECTED: [&str; 3] = ["AppHandle", "State", "WebviewWindow"];

/// The functions for all the commands in `folder`, whose `mod.rs` must register each of them.
pub fn module(folder: &Path, types: &Types) -> String {
    let handler = fs::read_to_string(folder.join("mod.rs")).unwrap();
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|it| it.unwrap().path()).collect();
    files.sort();
    let mut parts = vec![HEADER.to_owned()];
    for file in files {
        for item in syn::parse_file(&fs::read_to_string(&file).unwrap()).unwrap().items {
            if let Item::Fn(command) = item
                && is_command(&command)
            {
                let path =
                    format!("{}::{}", file.file_stem().unwrap().display(), command.sig.ident);
                assert!(handler.contains(&format!(" {path},")), "{path} is not in the handler");
                parts.push(comment(&command) + &function(&command, types));
            }
        }
    }
    parts.join("\n\n")
}

fn is_command(function: &ItemFn) -> bool {
    let mut last_names = function.attrs.iter().filter_map(|it| it.path().segments.last());
    last_names.any(|name| name.ident == "command")
}

fn comment(command: &ItemFn) -> String {
    let values = command.attrs.iter().filter_map(|it| it.meta.require_name_value().ok());
    let lines = values.filter(|it| it.path.is_ident("doc")).filter_map(|doc| match &doc.value {
        Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value()),
        _ => None,
    });
    let text = lines.collect::<Vec<_>>().join("\n *");
    if text.is_empty() { text } else { format!("/**{text} */\n") }
}

fn function(command: &ItemFn, types: &Types) -> String {
    let (mut parameters, mut fields) = (Vec::new(), Vec::new());
    for input in &command.sig.inputs {
        let FnArg::Typed(input) = input else { panic!("a command is not a method") };
        let Pat::Ident(pattern) = &*input.pat else { panic!("a command's parameters have names") };
        let (name, (kind, _)) = (camel_case(&pattern.ident), name_and_arguments(&input.ty));
        if !INJECTED.contains(&kind.as_str()) {
            parameters.push(format!("{name}: {}", types.translate(&input.ty)));
            fields.push(if kind == "Channel" {
                format!("{name}: new Channel({name})")
            } else {
                name
            });
        }
    }
    let reply = match &command.sig.output {
        ReturnType::Default => "void".to_owned(),
        ReturnType::Type(_, reply) => types.translate(reply),
    };
    let name = &command.sig.ident;
    let fields =
        if fields.is_empty() { String::new() } else { format!(", {{ {} }}", fields.join(", ")) };
    format!(
        "export function {}({}): Promise<{reply}> {{\n  return invoke(\"{name}\"{fields});\n}}",
        camel_case(name),
        parameters.join(", ")
    )
}

/// Tauri expects a command's arguments under such names.
fn camel_case(name: &syn::Ident) -> String {
    let name = name.to_string();
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |text, word| text + &word[..1].to_uppercase() + &word[1..])
}

#[test]
fn a_signature_becomes_a_typed_call() {
    let command = syn::parse_quote! {
        async fn find_all(app: AppHandle, first_page: Option<u32>, found: Channel<Turn>)
            -> Result<Vec<(String, bool)>> {}
    };
    assert_eq!(
        function(&command, &super::types_of_commands()),
        "export function findAll(firstPage: number | null, found: (message: types.Turn) => void): \
         Promise<Array<[string, boolean]>> {\n  \
         return invoke(\"find_all\", { firstPage, found: new Channel(found) });\n}"
    );
}
