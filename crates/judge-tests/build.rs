// rstest lists the case files while compiling, so a new file has to cause a rebuild.
fn main() {
    println!("cargo::rerun-if-changed=../../judge-cases");
}
