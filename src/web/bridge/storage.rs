//! The two things that may outlive the tab. Storage throws in a sandboxed frame, and then nothing
//! does.

use web_sys::Storage;

/// A closed list, so that input cannot be stored by mistake.
#[derive(Clone, Copy)]
pub enum Preference {
    Theme,
    Language,
}

impl Preference {
    pub fn recall(self) -> Option<String> {
        storage()?.get_item(self.key()).ok()?
    }

    pub fn remember(self, value: &'static str) {
        if let Some(storage) = storage() {
            // A full or forbidden store only means choosing again next time.
            let _ = storage.set_item(self.key(), value);
        }
    }

    fn key(self) -> &'static str {
        match self {
            Preference::Theme => "podfit.theme",
            Preference::Language => "podfit.language",
        }
    }
}

fn storage() -> Option<Storage> {
    web_sys::window()?.local_storage().ok()?
}
