use liza_rules::Memory;

/// All that is under a folder, which is named from this crate's.
pub fn files(root: &str) -> Memory {
    let (root, mut files) = (format!("{}/{root}", env!("CARGO_MANIFEST_DIR")), Memory::default());
    for file in walkdir::WalkDir::new(&root).into_iter().map(|it| it.unwrap().into_path()).filter(|it| it.is_file()) {
        files.add(file.strip_prefix(&root).unwrap(), std::fs::read(&file).unwrap());
    }
    files
}
