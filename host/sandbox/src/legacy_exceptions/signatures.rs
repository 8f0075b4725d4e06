//! What a module's functions, tags and blocks take and give.

use std::collections::HashMap;

use wasm_encoder::reencode::{Reencode, RoundtripReencoder};
use wasm_encoder::{BlockType, TypeSection, ValType};
use wasmparser::{CompositeInnerType, Parser, Payload, TypeRef};

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Signature {
    pub params: Vec<ValType>,
    pub results: Vec<ValType>,
}

#[derive(Default)]
pub(super) struct Signatures {
    section: TypeSection,
    /// By type index. That of a struct or an array is empty.
    types: Vec<Signature>,
    added: HashMap<Signature, u32>,
    /// The type index of each function that has a body.
    bodies: Vec<u32>,
    /// The type index of each tag.
    tags: Vec<u32>,
}

impl Signatures {
    pub fn of(module: &[u8]) -> anyhow::Result<Signatures> {
        let mut all = Signatures::default();
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::TypeSection(groups) => {
                    RoundtripReencoder.parse_type_section(&mut all.section, groups.clone())?;
                    for group in groups {
                        for member in group?.into_types() {
                            all.types.push(signature_of(&member.composite_type.inner)?);
                        }
                    }
                }
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        if let TypeRef::Tag(tag) = import?.ty {
                            all.tags.push(tag.func_type_idx);
                        }
                    }
                }
                Payload::FunctionSection(types) => {
                    all.bodies = types.into_iter().collect::<Result<_, _>>()?;
                }
                Payload::TagSection(tags) => {
                    for tag in tags {
                        all.tags.push(tag?.func_type_idx);
                    }
                }
                _ => {}
            }
        }
        Ok(all)
    }

    pub fn of_body(&self, number: usize) -> Signature {
        self.types[self.bodies[number] as usize].clone()
    }

    pub fn of_block(&self, block: BlockType) -> Signature {
        match block {
            BlockType::Empty => Signature::default(),
            BlockType::Result(result) => Signature { params: vec![], results: vec![result] },
            BlockType::FunctionType(index) => self.types[index as usize].clone(),
        }
    }

    /// What a handler of this tag is given. `None` stands for `catch_all`.
    pub fn payload_of(&self, tag: Option<u32>) -> Vec<ValType> {
        let of_tag = |tag: u32| self.types[self.tags[tag as usize] as usize].params.clone();
        tag.map(of_tag).unwrap_or_default()
    }

    /// Adds a type to the module if the block needs one.
    pub fn block(&mut self, params: &[ValType], results: &[ValType]) -> BlockType {
        match (params, results) {
            ([], []) => return BlockType::Empty,
            ([], [result]) => return BlockType::Result(*result),
            _ => {}
        }
        let signature = Signature { params: params.to_vec(), results: results.to_vec() };
        let next = (self.types.len() + self.added.len()) as u32;
        BlockType::FunctionType(*self.added.entry(signature).or_insert_with(|| {
            self.section.ty().function(params.iter().copied(), results.iter().copied());
            next
        }))
    }

    pub fn into_section(self) -> TypeSection {
        self.section
    }
}

fn signature_of(of: &CompositeInnerType) -> anyhow::Result<Signature> {
    let CompositeInnerType::Func(function) = of else { return Ok(Signature::default()) };
    Ok(Signature {
        params: RoundtripReencoder.val_types(function.params().to_vec())?,
        results: RoundtripReencoder.val_types(function.results().to_vec())?,
    })
}
