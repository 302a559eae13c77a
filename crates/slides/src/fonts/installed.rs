//! [`Installed`]: the fonts on this machine, the user's own included.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use fontdb::Database;
use unicode_script::Script;

/// How long one scan is trusted, so that a font installed while the window is open is noticed.
const FRESH_FOR: Duration = Duration::from_secs(30);

pub struct Installed {
    database: Database,
    /// Every family, in each language that it is named in, by [`key`].
    families: HashSet<String>,
    coverage: Mutex<HashMap<Script, bool>>,
    scanned: Instant,
}

/// Font names match whatever their case and spacing.
pub(super) fn key(family: &str) -> String {
    family.chars().filter(|c| !matches!(c, ' ' | '-' | '_')).flat_map(char::to_lowercase).collect()
}

impl Installed {
    pub fn current() -> Arc<Self> {
        static LATEST: Mutex<Option<Arc<Installed>>> = Mutex::new(None);
        let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|installed| installed.scanned.elapsed() > FRESH_FOR);
        Arc::clone(latest.get_or_insert_with(|| Arc::new(Self::scan())))
    }

    fn scan() -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        let names = database.faces().flat_map(|face| &face.families);
        let families = names.map(|(name, _)| key(name)).collect();
        Self { database, families, coverage: Mutex::default(), scanned: Instant::now() }
    }

    pub fn has(&self, family: &str) -> bool {
        self.families.contains(&key(family))
    }

    /// Whether any font draws `script`, judged by one of its characters.
    pub fn covers(&self, script: Script, sample: char) -> bool {
        let draws = |data: &[u8], index| {
            ttf_parser::Face::parse(data, index)
                .is_ok_and(|face| face.glyph_index(sample).is_some())
        };
        let mut coverage = self.coverage.lock().unwrap_or_else(PoisonError::into_inner);
        *coverage.entry(script).or_insert_with(|| {
            self.database
                .faces()
                .any(|face| self.database.with_face_data(face.id, draws) == Some(true))
        })
    }

    /// Changes when a font is added or removed.
    pub fn fingerprint(&self) -> u64 {
        let hashes = self.database.faces().map(|face| {
            let mut hasher = DefaultHasher::new();
            face.post_script_name.hash(&mut hasher);
            hasher.finish()
        });
        hashes.fold(0, u64::wrapping_add)
    }
}
