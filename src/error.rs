//! Errors as data: a code that never changes, and the values that its sentence names.

use std::io;
use std::sync::Arc;

/// An error that a program can tell from others, and put into words of its own. It prints in English.
///
/// ```
/// use tochki::{Argument, Coded, IllegalMove};
///
/// let error = IllegalMove::Occupied("3-4".parse()?);
/// assert_eq!(error.code(), "occupied");
/// assert!(matches!(&error.arguments()[..], [("point", Argument::Text(point))] if point == "3-4"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Coded: std::error::Error {
    /// Lower-case words joined by hyphens. A code keeps its meaning in every later version.
    fn code(&self) -> &'static str;

    /// The values that the error's sentence names.
    fn arguments(&self) -> Vec<(&'static str, Argument<'_>)> {
        Vec::new()
    }
}

/// A value in the sentence of a [`Coded`] error.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Argument<'a> {
    /// A count or a measure.
    Number(f64),
    /// A point, a player, a name or a quotation: nothing to translate.
    Text(String),
    /// The error that led to this one.
    Cause(&'a dyn Coded),
}

/// What can be a field of an error.
pub(crate) trait ToArgument {
    fn to_argument(&self) -> Argument<'_>;
}

impl<T: Coded> ToArgument for T {
    fn to_argument(&self) -> Argument<'_> {
        Argument::Cause(self)
    }
}

macro_rules! coded_pointers {
    ($($pointer:ident),*) => {$(
        impl<T: Coded> Coded for $pointer<T> {
            fn code(&self) -> &'static str {
                (**self).code()
            }

            fn arguments(&self) -> Vec<(&'static str, Argument<'_>)> {
                (**self).arguments()
            }
        }
    )*};
}

coded_pointers!(Box, Arc);

impl Coded for io::Error {
    fn code(&self) -> &'static str {
        "io"
    }

    fn arguments(&self) -> Vec<(&'static str, Argument<'_>)> {
        vec![("detail", Argument::Text(self.to_string()))]
    }
}

macro_rules! number_arguments {
    ($($type:ty),*) => {$(
        impl ToArgument for $type {
            fn to_argument(&self) -> Argument<'_> {
                Argument::Number(*self as f64)
            }
        }
    )*};
}

/// Lets types be fields of errors, as the text that they print.
macro_rules! text_arguments {
    ($($type:ty),*) => {$(
        impl $crate::error::ToArgument for $type {
            fn to_argument(&self) -> $crate::error::Argument<'_> {
                $crate::error::Argument::Text(self.to_string())
            }
        }
    )*};
}

number_arguments!(u8, u32, u64, usize, f32, f64);
text_arguments!(String, &'static str, io::ErrorKind);

/// Defines an enum of errors. Each row is `Name { field: Type } = "code": "English with {field}"`, and after
/// a semicolon each `Name(Type)` passes on another [`Coded`] error as it is.
macro_rules! coded_errors {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident {
            $($variant:ident $({ $($field:ident: $type:ty),* })? = $code:literal: $text:literal,)*
            $(; $($wrapper:ident($inner:ty),)*)?
        }
    ) => {
        $(#[$attribute])*
        #[derive(Debug)]
        #[allow(missing_docs, reason = "each variant shows its sentence, which names its fields")]
        $visibility enum $name {
            $(#[doc = concat!("Code `", $code, "`:\n```text\n", $text, "\n```")] $variant $({ $($field: $type),* })?,)*
            $($(#[doc = "An error that is passed on as it is."] $wrapper($inner),)*)?
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match self {
                    $(Self::$variant $({ $($field),* })? => write!(f, $text),)*
                    $($(Self::$wrapper(inner) => std::fmt::Display::fmt(inner, f),)*)?
                }
            }
        }

        impl std::error::Error for $name {}

        impl $crate::error::Coded for $name {
            fn code(&self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => $code,)*
                    $($(Self::$wrapper(inner) => inner.code(),)*)?
                }
            }

            fn arguments(&self) -> Vec<(&'static str, $crate::error::Argument<'_>)> {
                match self {
                    $(Self::$variant $({ $($field),* })? => {
                        vec![$($((stringify!($field), $crate::error::ToArgument::to_argument($field))),*)?]
                    })*
                    $($(Self::$wrapper(inner) => inner.arguments(),)*)?
                }
            }
        }

        $($(impl From<$inner> for $name {
            fn from(inner: $inner) -> Self {
                Self::$wrapper(inner)
            }
        })*)?
    };
}

/// Gives codes to an error type that is defined apart. Each row is `pattern => "code" [fields]`.
macro_rules! error_codes {
    ($name:ty { $($pattern:pat => $code:literal [$($field:ident),*],)* $(; $wrapper:ident,)? }) => {
        impl $crate::error::Coded for $name {
            fn code(&self) -> &'static str {
                #[allow(unused_variables, reason = "the patterns bind the arguments")]
                match self {
                    $($pattern => $code,)*
                    $(Self::$wrapper(inner) => inner.code(),)?
                }
            }

            fn arguments(&self) -> Vec<(&'static str, $crate::error::Argument<'_>)> {
                match self {
                    $($pattern => vec![$((stringify!($field), $crate::error::ToArgument::to_argument($field))),*],)*
                    $(Self::$wrapper(inner) => inner.arguments(),)?
                }
            }
        }
    };
}

pub(crate) use {coded_errors, error_codes, text_arguments};
