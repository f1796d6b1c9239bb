//! The native part of the Python package. It turns Python's values into the library's and back,
//! and solves nothing itself. The comments on what Python sees are its docstrings.

mod arrays;
mod counts;
mod errors;
mod game;
mod generate;
mod intake;
mod keywords;
mod read;
mod records;
mod solve;
mod task;
mod values;
mod verify;
mod work;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(solve::solve, module)?)?;
    module.add_function(wrap_pyfunction!(solve::solve_many, module)?)?;
    module.add_function(wrap_pyfunction!(counts::count_moves, module)?)?;
    module.add_function(wrap_pyfunction!(verify::verify, module)?)?;
    module.add_function(wrap_pyfunction!(read::read, module)?)?;
    module.add_function(wrap_pyfunction!(generate::generate, module)?)?;
    module.add_class::<game::Game>()
}
