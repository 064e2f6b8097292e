//! Python's ints and floats as whole numbers of 2⁻⁶⁴. So sums are exact, and do not depend on their order.
//! `fewest::Real` has the same unit, but is made only from floats and stops at 2⁶³.

use fewest::Estimate;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyFloat;

pub const ONE: u128 = 1 << 64;
/// An estimate that was worked out in floats can be a hair too high.
const SAFETY: f64 = 1.0 - 1e-12;

/// What [`of_cost`] rounds off a float. Only one below 2⁻¹² loses anything.
pub fn remainder(float: f64) -> f64 {
    (float * ONE as f64).fract() / ONE as f64
}

/// A cost, and the float if it is one. `None` for infinity, which closes the move.
pub fn of_cost(cost: &Bound<'_, PyAny>, state: &Bound<'_, PyAny>) -> PyResult<Option<(u128, Option<f64>)>> {
    if let Some(whole) = whole(cost) {
        return Ok(Some((whole, None)));
    }
    let float = float(cost, "a cost")?;
    let fault = match (float * ONE as f64, float) {
        (_, f64::INFINITY) => return Ok(None),
        _ if float.is_nan() => "is not a number",
        (_, ..0.0) => "is negative",
        (..1.0, _) if float > 0.0 => "is below 2**-64, but not 0",
        (units, _) if float < ONE as f64 => return Ok(Some((units as u128, Some(float)))),
        _ => "is 2**64 or more",
    };
    Err(crate::InputError::new_err(format!("the cost {cost:?} of a move from {state:?} {fault}")))
}

/// Infinity marks a dead end.
pub fn of_estimate(estimate: &Bound<'_, PyAny>, state: &Bound<'_, PyAny>) -> PyResult<Estimate<u128>> {
    if let Some(whole) = whole(estimate) {
        return Ok(Estimate::AtLeast(whole));
    }
    match float(estimate, "an estimate")? {
        f64::INFINITY => Ok(Estimate::Hopeless),
        float if float.is_nan() => {
            Err(crate::InputError::new_err(format!("the estimate of {state:?} is not a number")))
        }
        float => Ok(Estimate::AtLeast(
            (float * if float.fract() == 0.0 { 1.0 } else { SAFETY } * ONE as f64) as u128,
        )),
    }
}

pub fn to_python(py: Python<'_>, amount: u128, is_float: bool) -> PyResult<Bound<'_, PyAny>> {
    if is_float {
        (amount as f64 / ONE as f64).into_bound_py_any(py)
    } else {
        (amount / ONE).into_bound_py_any(py)
    }
}

fn whole(number: &Bound<'_, PyAny>) -> Option<u128> {
    // Failing to convert a float would cost an exception.
    let whole: u64 = Some(number).filter(|number| !number.is_instance_of::<PyFloat>())?.extract().ok()?;
    Some(u128::from(whole) * ONE)
}

fn float(number: &Bound<'_, PyAny>, what: &str) -> PyResult<f64> {
    number
        .extract()
        .map_err(|_| PyTypeError::new_err(format!("{what} must be an int or a float, not {number:?}")))
}
