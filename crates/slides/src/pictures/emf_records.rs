//! What is read from an EMF's records before they are replayed.

const HEADER: u32 = 1;
const END: u32 = 14;
const COMMENT: u32 = 70;

/// Each record's type and bytes, up to the end or to the first that is broken.
fn records(emf: &[u8]) -> impl Iterator<Item = (u32, &[u8])> {
    let mut rest =
        if number(emf, 0) == Some(HEADER) && emf.get(40..44) == Some(b" EMF") { emf } else { &[] };
    std::iter::from_fn(move || {
        let (kind, length) = (number(rest, 0)?, number(rest, 4).filter(|length| *length >= 8)?);
        let record = rest.split_off(..length as usize)?;
        (kind != END).then_some((kind, record))
    })
}

fn number(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

/// Office for Mac writes the last record too short, and the library then refuses the whole file.
pub fn mend_end(emf: &mut Vec<u8>) {
    let length = records(emf).map(|(_, record)| record.len()).sum();
    if length > 0 && number(emf, length) == Some(END) {
        emf.truncate(length);
        emf.extend([END, 20, 0, 16, 20].into_iter().flat_map(u32::to_le_bytes));
    }
}

/// Office for Mac keeps a pasted PDF in a comment, and draws a coarse bitmap of it for others.
pub fn original_pdf(emf: &[u8]) -> Option<&[u8]> {
    /// Where the comment's own kind, which its offsets count from, and its list of formats start.
    const DATA: usize = 12;
    const FORMATS: usize = 40;
    const MANY_FORMATS: &[u8] = b"GDIC\x04\0\0\x40";
    let mut comments = records(emf).filter(|(kind, _)| *kind == COMMENT).map(|(_, record)| record);
    let comment =
        comments.find(|it| it.get(DATA..).is_some_and(|it| it.starts_with(MANY_FORMATS)))?;
    let mut formats =
        (0..number(comment, FORMATS - 4)?.min(8) as usize).map(|place| FORMATS + 16 * place);
    formats.find_map(|at| {
        let (length, start) =
            (number(comment, at + 8)? as usize, number(comment, at + 12)? as usize);
        comment.get(DATA + start..)?.get(..length).filter(|data| data.starts_with(b"%PDF-"))
    })
}
