//! What a script's words say of its place in a project.

use std::collections::{BTreeSet, HashMap};

use crate::decode::decode;
use crate::imports::Import;
use crate::tokens::Token::{self, Mark, Text, Word};
use crate::tokens::{Syntax, tokens};

const LONGEST_NAME: usize = 200;
/// Any further classes of a script play no part in finding the main file.
const MAX_CLASSES: usize = 200;
/// Far above the limit on imports of own files, which is the one that an author could meet.
const MAX_IMPORTS: usize = 25_000;
const JAVASCRIPT_READER: &str = "readFile";
const PYTHON_READERS: &str = "read_text read_bytes Path listdir scandir glob walk exists isfile \
    importlib __import__ pkgutil runpy fileinput linecache configparser zipfile tarfile FileIO";
const SOURCE_MAP: &str = "//# sourceMappingURL=";

#[derive(Default)]
pub(crate) struct Outline {
    pub defines_hook: bool,
    /// Whether its name is anywhere in the text, so that the script may define it in some rare way.
    pub names_hook: bool,
    /// Whether it may take the hook over from another file, under the same name.
    pub imports_hook: bool,
    /// The classes that define it.
    pub hook_classes: Vec<String>,
    /// Each class with one of its bases. An exported object counts as a class without a name.
    pub heirs: Vec<(String, String)>,
    pub imports: BTreeSet<Import>,
    pub reads_files: bool,
    pub has_classes: bool,
    /// The strings that could be paths.
    pub texts: BTreeSet<String>,
    pub source_map: Option<String>,
}

impl Outline {
    /// `hooks` are by their JavaScript names. What is no text has an empty outline.
    pub fn of(syntax: Syntax, bytes: &[u8], hooks: &[&str]) -> Outline {
        let (source, _) = decode(bytes).unwrap_or_default();
        let tokens = tokens(syntax, &source);
        let hooks: Vec<_> = hooks.iter().map(|hook| syntax.hook_name(hook)).collect();
        let is_hook = |word: &str| hooks.iter().any(|hook| hook == word);
        let names_hook = hooks.iter().any(|hook| source.contains(hook));
        let mut outline = Outline { names_hook, ..Outline::default() };
        match syntax {
            Syntax::JavaScript => {
                outline.read_javascript(&tokens, is_hook);
                outline.source_map = source_map_of(&source).map(String::from);
                outline.reads_files = source.contains(JAVASCRIPT_READER);
                outline.has_classes = tokens.contains(&Word("class"));
            }
            Syntax::Python => {
                outline.read_python(&tokens, is_hook);
                outline.reads_files = python_reads_files(&tokens);
            }
        }
        let mut aliases = HashMap::new();
        for at in 0..tokens.len() {
            match tokens[at..] {
                [Word(name), Word("as"), Word(alias), ..] => drop(aliases.insert(alias, name)),
                [Text(text), ..] if text.len() <= LONGEST_NAME => {
                    outline.texts.insert(text.to_owned());
                }
                _ => {}
            }
        }
        for (_, base) in &mut outline.heirs {
            *base = aliases.get(base.as_str()).unwrap_or(&base.as_str()).to_string();
        }
        outline
    }

    fn define_hook(&mut self, class: Option<&str>) {
        self.defines_hook = true;
        let class = class.filter(|_| self.hook_classes.len() < MAX_CLASSES);
        self.hook_classes.extend(class.map(String::from));
    }

    fn add_heir(&mut self, class: &str, base: &str) {
        if self.heirs.len() < MAX_CLASSES {
            self.heirs.push((class.to_owned(), base.to_owned()));
        }
    }

    fn add_import(&mut self, import: Import) {
        if self.imports.len() < MAX_IMPORTS {
            self.imports.insert(import);
        }
    }

    fn read_python(&mut self, tokens: &[Token], is_hook: impl Fn(&str) -> bool) {
        let mut class = None;
        for line in tokens.split(|token| matches!(token, Mark('\n' | ';'))) {
            if let [Word("class"), Word(name), rest @ ..] = line {
                class = Some(*name);
                let bases = rest.iter().take_while(|token| **token != Mark(':')).filter_map(word);
                bases.for_each(|base| self.add_heir(name, base));
            }
            for statement in line.split(|token| *token == Mark(':')) {
                match statement {
                    [Word("def"), Word(name), ..]
                    | [Word("async"), Word("def"), Word(name), ..]
                    | [Word(name), Mark('='), ..]
                    | [Word("from"), .., Word("as"), Word(name)]
                        if is_hook(name) =>
                    {
                        self.define_hook(class)
                    }
                    [Word("from"), ..] => {
                        let mut members = statement
                            .split(|it| matches!(it, Mark(',' | '(' | ')') | Word("import")));
                        self.imports_hook |=
                            members.any(|it| matches!(it, [Word(name)] if is_hook(name)));
                    }
                    _ => {}
                }
                self.read_python_import(statement);
            }
        }
    }

    fn read_python_import(&mut self, statement: &[Token]) {
        let is_comma = |token: &Token| *token == Mark(',');
        match statement {
            [Word("import"), modules @ ..] => {
                for parts in modules.split(is_comma).map(dotted) {
                    self.add_import(Import::Module { level: 0, parts, members: BTreeSet::new() });
                }
            }
            [Word("from"), rest @ ..] => {
                let Some(at) = rest.iter().position(|it| *it == Word("import")) else { return };
                let level = rest.iter().take_while(|token| **token == Mark('.')).count();
                let members = rest[at + 1..].split(is_comma).flat_map(dotted).take(MAX_IMPORTS);
                let parts = dotted(&rest[..at]);
                self.add_import(Import::Module { level, parts, members: members.collect() });
            }
            _ => {}
        }
    }

    fn read_javascript(&mut self, tokens: &[Token], is_hook: impl Fn(&str) -> bool) {
        let (mut class, mut is_taking_names) = (None, false);
        for at in 0..tokens.len() {
            let defined = match tokens[at..] {
                [Word("from" | "import"), Text(path), ..]
                | [Word("require" | "import"), Mark('('), Text(path), Mark(')' | ','), ..] => {
                    self.add_import(Import::Path(path.to_owned()));
                    None
                }
                [Word("class"), Word(name), ..] => {
                    class = Some(name);
                    None
                }
                [Word("extends"), _, Mark('.'), Word(base), ..]
                | [Word("extends"), Word(base), ..] => {
                    self.add_heir(class.unwrap_or_default(), base);
                    None
                }
                [Word("default"), Word("new"), Word(base), ..]
                | [Word("exports"), Mark('='), Word("new"), Word(base), ..] => {
                    self.add_heir("", base);
                    None
                }
                [Word("export"), Mark('*'), ..]
                | [Word("exports"), Mark('='), Word("require"), ..] => {
                    self.imports_hook = true;
                    None
                }
                [Word("import" | "const" | "let" | "var"), Mark('{'), ..] => {
                    is_taking_names = at == 0 || tokens[at - 1] != Word("export");
                    None
                }
                [Mark('}'), ..] => {
                    is_taking_names = false;
                    None
                }
                [Mark('{' | ','), Word(name), Mark(',' | '}'), ..] if is_taking_names => {
                    self.imports_hook |= is_hook(name);
                    None
                }
                _ if is_taking_names => None,
                [Word("function"), Word(name), ..]
                | [Word(name), Mark('=' | ':'), ..]
                | [Mark('{' | ',') | Word("as"), Word(name), Mark(',' | '}'), ..]
                | [Word("exports"), Mark(',' | '['), Text(name), ..]
                | [Text(name), Mark(':'), ..] => Some(name).filter(|_| !is_compared(&tokens[at..])),
                [Word(name), Mark('('), ref rest @ ..] if is_hook(name) && is_method(rest) => {
                    Some(name)
                }
                _ => None,
            };
            if defined.is_some_and(&is_hook) {
                self.define_hook(class);
            }
        }
    }
}

fn word<'a>(token: &Token<'a>) -> Option<&'a str> {
    if let Word(word) = token { Some(word) } else { None }
}

fn is_compared(tokens: &[Token]) -> bool {
    matches!(tokens, [_, Mark('='), Mark('='), ..])
}

/// Given what follows `name(`: whether a body or a type comes after the parameters.
fn is_method(tokens: &[Token]) -> bool {
    let parameters = tokens.iter().take(LONGEST_NAME).position(|token| *token == Mark(')'));
    parameters.is_some_and(|end| matches!(tokens.get(end + 1), Some(Mark('{' | ':'))))
}

/// What a script's last comment gives as the address of its source map.
pub fn source_map_of(source: &str) -> Option<&str> {
    let last_line = source.trim_end().rsplit('\n').next()?;
    last_line.rsplit_once(SOURCE_MAP).map(|(_, address)| address)
}

/// The parts of a name in an import, up to any `as`.
fn dotted(tokens: &[Token]) -> Vec<String> {
    let name = tokens.iter().take(LONGEST_NAME).take_while(|token| **token != Word("as"));
    let parts = name.filter_map(|token| word(token).or((*token == Mark('*')).then_some("*")));
    parts.map(String::from).collect()
}

/// `open` must be called, since a bot may well have a variable of that name.
fn python_reads_files(tokens: &[Token]) -> bool {
    let readers: Vec<_> = PYTHON_READERS.split(' ').collect();
    (0..tokens.len()).any(|at| match tokens[at..] {
        [Word("open"), Mark('('), ..] => at == 0 || tokens[at - 1] != Word("def"),
        [Word("f"), Text(text), ..] => text.contains("open("),
        [Word(word), ..] => readers.contains(&word),
        _ => false,
    })
}
