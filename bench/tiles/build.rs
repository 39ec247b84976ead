//! libtcod comes as a Python extension. Loading it needs one of Python's data symbols to exist,
//! though nothing that the benchmark calls reads it.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux") {
        println!("cargo::rustc-link-arg-bins=-Wl,--defsym=_Py_NoneStruct=main");
        println!("cargo::rustc-link-arg-bins=-Wl,--export-dynamic-symbol=_Py_NoneStruct");
    }
}
