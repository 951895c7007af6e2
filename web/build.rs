//! The page's folder is embedded whole, so a file that is added to it needs a new build too.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
