//! The fields that several kinds share, decoded as the API server decodes them.

pub mod claim;
pub mod command;
mod decoder;
pub mod document_notes;
pub mod heap;
pub mod in_force;
pub mod measured;
pub mod metadata;
pub mod parts;
pub mod pod;
pub mod scheduling;
mod unknown_field;

pub use decoder::Decoder;
