//! Stacks of boards, read in place from NumPy arrays of any integer type and any layout.

use std::ops::Range;

use gridturn::{Colour, Size};
use numpy::ndarray::{ArrayView3, Axis};
use numpy::{Element, PyArray3, PyArrayMethods, PyReadonlyArray3, PyUntypedArray};
use pyo3::prelude::*;

use crate::values::Value;

/// An array of N × rows × cols that Python has lent, and that is only good with the GIL.
pub trait Loan {
    fn stack(&self) -> Box<dyn Stack + '_>;
}

/// The boards of a [`Loan`], which any thread may read.
pub trait Stack: Sync {
    fn boards(&self) -> usize;
    fn size(&self) -> Size;
    /// Fills `cells` with some of the boards, row by row, and says whether all values are colours.
    fn copy(&self, boards: Range<usize>, cells: &mut Vec<Colour>) -> bool;
}

/// Borrows `value`, if it is an array of integers with three axes. A masked array is none, nor
/// is any other subclass but a memory map, since their values may not be what their memory holds.
pub fn borrow<'py>(value: &Value<'py>) -> PyResult<Option<Box<dyn Loan + 'py>>> {
    let numpy = value.py().import("numpy")?;
    if !value.is_exact_instance_of::<PyUntypedArray>()
        && !value.get_type().is(&numpy.getattr("memmap")?)
    {
        return Ok(None);
    }
    // This copies only an array that is unaligned, or in the other byte order.
    let native_type = value.getattr("dtype")?.call_method1("newbyteorder", ("=",))?;
    let array = numpy.call_method1("require", (value, native_type, "A"))?;
    Ok(borrow_as::<i64>(&array)
        .or_else(|| borrow_as::<i32>(&array))
        .or_else(|| borrow_as::<i16>(&array))
        .or_else(|| borrow_as::<i8>(&array))
        .or_else(|| borrow_as::<u64>(&array))
        .or_else(|| borrow_as::<u32>(&array))
        .or_else(|| borrow_as::<u16>(&array))
        .or_else(|| borrow_as::<u8>(&array)))
}

trait Integer: Element + Copy + Into<i128> + Sync + 'static {}

impl<T: Element + Copy + Into<i128> + Sync + 'static> Integer for T {}

fn borrow_as<'py, T: Integer>(array: &Value<'py>) -> Option<Box<dyn Loan + 'py>> {
    Some(Box::new(array.cast::<PyArray3<T>>().ok()?.try_readonly().ok()?))
}

impl<T: Integer> Loan for PyReadonlyArray3<'_, T> {
    fn stack(&self) -> Box<dyn Stack + '_> {
        Box::new(self.as_array())
    }
}

impl<T: Integer> Stack for ArrayView3<'_, T> {
    fn boards(&self) -> usize {
        self.dim().0
    }

    fn size(&self) -> Size {
        let (_, rows, cols) = self.dim();
        Size::new(rows, cols)
    }

    fn copy(&self, boards: Range<usize>, cells: &mut Vec<Colour>) -> bool {
        let part = self.slice_axis(Axis(0), boards.into());
        cells.resize(part.len(), 0);
        // A negative value sets the high bits too. With no branch in it, the loop is vectorised.
        let mut bits_seen = 0;
        let mut narrow = |cell: &mut Colour, value: T| {
            let bits = value.into() as u64;
            bits_seen |= bits;
            *cell = bits as Colour;
        };
        if let Some(values) = part.as_slice() {
            for (cell, &value) in cells.iter_mut().zip(values) {
                narrow(cell, value);
            }
        } else {
            // One cell of every board at a time, so that the inner loop is a long one.
            let area = Stack::size(self).area();
            for (offset, values) in part.lanes(Axis(0)).into_iter().enumerate() {
                for (board, &value) in cells.chunks_exact_mut(area).zip(values) {
                    narrow(&mut board[offset], value);
                }
            }
        }
        bits_seen <= Colour::MAX.into()
    }
}
