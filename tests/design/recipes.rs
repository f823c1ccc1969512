//! The recipes, as a reader would try them.

use crate::desk::{Desk, items};
use crate::pages::blocks;

#[test]
fn each_recipe_passes_its_tests_alone_and_among_the_others() {
    let (blocks, together) = (blocks("recipes"), Desk::new());
    let (game, recipes) = blocks.split_first().unwrap();
    together.write(game.file(), &game.code);
    let mut tests = 0;
    for (number, recipe) in recipes.iter().enumerate() {
        let alone = Desk::new();
        alone.write(game.file(), &game.code).write("kitchen/recipe.toml", &recipe.code);
        together.write(&format!("kitchen/recipe_{number}.toml"), &recipe.code);
        let results = alone.json("test kitchen --only ' '");
        assert!(results["failed"] == 0 && recipe.code.contains("\nexpect = "), "{}", recipe.prose);
        tests += items(&results["tests"]).len();
    }
    assert!(recipes.len() >= 7 && tests >= recipes.len());
    assert_eq!(items(&together.json("test kitchen -n 10")["tests"]).len(), tests);
}
