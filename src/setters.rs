//! Builder methods for the structs that other crates cannot write out, since they may gain fields.

/// Each row is `method: field as Type`. A field that is an `Option` takes the bare value too.
macro_rules! setters {
    ($name:ty { $($method:ident: $field:ident as $type:ty,)* }) => {
        impl $name {$(
            #[doc = concat!("The same, with another [`", stringify!($field), "`](Self::", stringify!($field), ").")]
            #[must_use]
            pub fn $method(mut self, $field: $type) -> Self {
                self.$field = $field.into();
                self
            }
        )*}
    };
}

pub(crate) use setters;
