/// Reads values in order with proconio's `input!`, and returns the error of the first bad one.
///
/// A reader may use the values before it. The calling crate must depend on proconio.
///
/// ```
/// use judge_io::{try_input, Io, Number, Result};
///
/// fn range(text: &str) -> Result<(u8, u8)> {
///     let mut io = Io::new(text.as_bytes(), Vec::new(), false);
///     try_input! { from io, low: Number("low", 0..=9), high: Number("high", low..=9) }
///     Ok((low, high))
/// }
///
/// assert_eq!(range("2 5").unwrap(), (2, 5));
/// let message = "expected low (a number from 0 to 9), found \"x\"";
/// assert_eq!(range("x y").unwrap_err().to_string(), message);
/// ```
#[macro_export]
macro_rules! try_input {
    (from $io:expr, $($name:ident: $reader:expr),+ $(,)?) => {
        $(
            proconio::input! { from $io.input(), $name: with $reader }
            let $name = $name?;
        )+
    };
}
