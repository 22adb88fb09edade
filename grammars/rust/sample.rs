//! Shelves for a small library.
#![allow(dead_code)]

use std::collections::{BTreeMap, HashMap};
use std::fmt;

mod loans;

/// How many books fit on a shelf.
pub const CAPACITY: usize = 40;
static mut OPENED: u32 = 0;

pub type Catalog = HashMap<String, Book>;

/// A book that can be lent.
#[derive(Debug, Clone)]
pub struct Book {
    pub title: String,
    #[doc(hidden)]
    pages: u32,
}

pub struct Isbn(pub u64);

pub enum State {
    Shelved,
    Lent { days: u8 },
    Lost(String),
}

pub trait Lend: fmt::Debug {
    type Receipt;
    fn lend(&mut self, days: u8) -> Self::Receipt;
    fn is_free(&self) -> bool {
        true
    }
}

impl Book {
    /// A book with no pages yet.
    #[must_use]
    pub fn new(
        title: impl Into<String>,
    ) -> Self {
        fn tidy(text: String) -> String {
            text.trim().to_owned()
        }
        Self { title: tidy(title.into()), pages: 0 }
    }
}

impl<'a> Lend for &'a mut Book {
    type Receipt = State;
    fn lend(&mut self, days: u8) -> State {
        State::Lent { days }
    }
}

macro_rules! when_online {
    ($($item:item)*) => { $(#[cfg(feature = "online")] $item)* };
}

when_online! {
    /// Asks another branch for a book.
    pub async fn request<T>(isbn: Isbn) -> Option<T> where T: Default {
        None
    }
}

extern "C" {
    fn beep(times: i32);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_are_trimmed() {
        assert_eq!(Book::new(" a ").title, "a");
    }
}
