//! Reads the examples out of the manual.

pub struct Block {
    /// What follows the opening fence.
    pub language: String,
    pub code: String,
    /// All that stands between the block before and this one.
    pub prose: String,
}

pub fn read(page: &str) -> String {
    std::fs::read_to_string(format!("{}/docs/{page}.md", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn blocks(page: &str) -> Vec<Block> {
    let text = read(page);
    let parts: Vec<&str> = text.split("\n```").collect();
    let block = |pair: &[&str]| {
        let (language, code) = pair[1].split_once('\n').unwrap();
        Block { language: language.into(), code: format!("{code}\n"), prose: pair[0].into() }
    };
    parts.chunks_exact(2).map(block).collect()
}

impl Block {
    /// The last file that the prose names.
    pub fn file(&self) -> &str {
        let mut quoted = self.prose.rsplit('`').skip(1).step_by(2);
        quoted.find(|name| name.ends_with(".toml") || name.ends_with(".csv")).expect(&self.prose)
    }
}
