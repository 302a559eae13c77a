//! [`Installed`]: the fonts on this machine, the user's own included.

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use fontdb::{Database, ID, Source};
use ttf_parser::{Face, name_id};

/// How long one scan is trusted, so that a font installed while the window is open is noticed.
const FRESH_FOR: Duration = Duration::from_secs(30);

/// A character, and the one face to look for it in, or `None` for all.
type Search = (Option<ID>, char);

pub struct Installed {
    database: Database,
    /// The faces of each family, in every language that it is named in, by [`key`].
    families: HashMap<String, Vec<ID>>,
    /// Answers that took a look into font files: a face by name, and a face by a character.
    named: Mutex<HashMap<String, Option<ID>>>,
    drawing: Mutex<HashMap<Search, Option<ID>>>,
    scanned: Instant,
}

/// Font names match whatever their case and spacing.
pub(super) fn key(family: &str) -> String {
    family.chars().filter(|c| !matches!(c, ' ' | '-' | '_')).flat_map(char::to_lowercase).collect()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Installed {
    pub fn current() -> Arc<Self> {
        static LATEST: Mutex<Option<Arc<Installed>>> = Mutex::new(None);
        let mut latest = lock(&LATEST);
        latest.take_if(|installed| installed.scanned.elapsed() > FRESH_FOR);
        Arc::clone(latest.get_or_insert_with(|| Arc::new(Self::scan())))
    }

    fn scan() -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        Self::index(database)
    }

    /// A machine that has only these families, none of which has a glyph.
    #[cfg(test)]
    pub fn pretend(families: &[&str]) -> Arc<Self> {
        let mut database = Database::new();
        for &family in families {
            database.push_face_info(fontdb::FaceInfo {
                id: ID::dummy(),
                source: Source::Binary(Arc::new([])),
                index: 0,
                families: vec![(family.to_owned(), fontdb::Language::English_UnitedStates)],
                post_script_name: String::new(),
                style: fontdb::Style::Normal,
                weight: fontdb::Weight::NORMAL,
                stretch: fontdb::Stretch::Normal,
                monospaced: false,
            });
        }
        Arc::new(Self::index(database))
    }

    fn index(database: Database) -> Self {
        let mut families: HashMap<_, Vec<_>> = HashMap::new();
        for face in database.faces() {
            for (name, _) in &face.families {
                families.entry(key(name)).or_default().push(face.id);
            }
        }
        Self {
            database,
            families,
            named: Mutex::default(),
            drawing: Mutex::default(),
            scanned: Instant::now(),
        }
    }

    pub fn has(&self, family: &str) -> bool {
        self.face_named(family).is_some()
    }

    /// Office also names a weight as a family, such as Calibri Light, which only its file tells.
    fn face_named(&self, family: &str) -> Option<ID> {
        let wanted = key(family);
        if let Some(faces) = self.families.get(&wanted) {
            return faces.first().copied();
        }
        *lock(&self.named).entry(wanted).or_insert_with_key(|wanted| {
            let relatives = self.families.iter().filter(|(name, _)| wanted.starts_with(*name));
            relatives.flat_map(|(_, faces)| faces).copied().find(|&id| {
                self.test(id, |face| {
                    let names =
                        face.names().into_iter().filter(|name| name.name_id == name_id::FAMILY);
                    names.filter_map(|name| name.to_string()).any(|name| key(&name) == *wanted)
                })
            })
        })
    }

    pub fn family_draws(&self, family: &str, character: char) -> bool {
        self.face_named(family).is_some_and(|id| self.face_drawing(Some(id), character).is_some())
    }

    /// The name of some family that has this character.
    pub fn any_that_draws(&self, character: char) -> Option<String> {
        let face = self.database.face(self.face_drawing(None, character)?)?;
        face.families.first().map(|(name, _)| name.clone())
    }

    /// Tries one face, or all of them.
    fn face_drawing(&self, only: Option<ID>, character: char) -> Option<ID> {
        *lock(&self.drawing).entry((only, character)).or_insert_with(|| {
            let mut faces = self
                .database
                .faces()
                .map(|face| face.id)
                .filter(|&id| only.is_none_or(|only| only == id));
            faces.find(|&id| self.test(id, |face| face.glyph_index(character).is_some()))
        })
    }

    /// Calls `work` on the face with this PostScript name.
    pub fn with_face<T>(&self, name: &str, work: impl FnOnce(&Face) -> T) -> Option<T> {
        let id = self.database.faces().find(|face| face.post_script_name == name)?.id;
        self.read(id, work)
    }

    fn read<T>(&self, id: ID, work: impl FnOnce(&Face) -> T) -> Option<T> {
        self.database
            .with_face_data(id, |data, index| Some(work(&Face::parse(data, index).ok()?)))?
    }

    fn test(&self, id: ID, test: impl Fn(&Face) -> bool) -> bool {
        self.read(id, test) == Some(true)
    }

    fn files(&self) -> BTreeSet<&PathBuf> {
        let files = self.database.faces().filter_map(|face| match &face.source {
            Source::File(path) | Source::SharedFile(path, _) => Some(path),
            Source::Binary(_) => None,
        });
        files.collect()
    }

    /// The font folders outside `/usr`, for a sandbox to let through.
    pub fn folders_of_the_user(&self) -> Vec<PathBuf> {
        let home = std::env::home_dir();
        let files = self.files().into_iter().filter(|path| !path.starts_with("/usr"));
        // A font that lies loose in or above the home folder must not open all of that.
        let places = files.map(|file| match file.parent() {
            Some(folder) if !home.as_ref().is_some_and(|home| home.starts_with(folder)) => folder,
            _ => file,
        });
        places.map(Path::to_owned).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Changes when a font is added, removed or replaced.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        for path in self.files() {
            let stamp = path.metadata().ok().map(|file| (file.len(), file.modified().ok()));
            (path, stamp).hash(&mut hasher);
        }
        hasher.finish()
    }
}
