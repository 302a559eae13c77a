//! Lowers the rights in this process's access token. Neither change can be taken back.

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::ptr::{null, null_mut};
use std::slice;

use windows_sys::Win32::Foundation::LUID;
use windows_sys::Win32::Security::{
    AdjustTokenPrivileges, CreateWellKnownSid, EqualSid, GetTokenInformation, LUID_AND_ATTRIBUTES,
    LookupPrivilegeValueW, SE_CHANGE_NOTIFY_NAME, SE_PRIVILEGE_REMOVED, SID, SID_AND_ATTRIBUTES,
    SetTokenInformation, TOKEN_ADJUST_DEFAULT, TOKEN_ADJUST_PRIVILEGES, TOKEN_INFORMATION_CLASS,
    TOKEN_MANDATORY_LABEL, TOKEN_PRIVILEGES, TOKEN_QUERY, TokenIntegrityLevel, TokenPrivileges,
    WinLowLabelSid,
};
use windows_sys::Win32::System::Threading::{GetCurrentProcess, OpenProcessToken};

use super::{check, confirm};

/// Marks a token's group as its integrity level.
const SE_GROUP_INTEGRITY: u32 = 0x20;

/// Keeps only the one that every user has, which lets a path lead through unreadable folders.
pub fn remove_privileges() -> io::Result<()> {
    let token = Token::own()?;
    let mut kept = LUID::default();
    // SAFETY: the name is a terminated constant, and `kept` is valid to write.
    check(unsafe { LookupPrivilegeValueW(null(), SE_CHANGE_NOTIFY_NAME, &mut kept) })?;
    let is_kept = |it: &LUID| (it.LowPart, it.HighPart) == (kept.LowPart, kept.HighPart);
    for privilege in token.privileges()?.into_iter().filter(|it| !is_kept(it)) {
        let removal = LUID_AND_ATTRIBUTES { Luid: privilege, Attributes: SE_PRIVILEGE_REMOVED };
        let change = TOKEN_PRIVILEGES { PrivilegeCount: 1, Privileges: [removal] };
        // SAFETY: the token is open, the list is as long as it says, and nothing is asked back.
        check(unsafe {
            AdjustTokenPrivileges(token.0.as_raw_handle(), 0, &change, 0, null_mut(), null_mut())
        })?;
    }
    confirm(token.privileges()?.iter().all(is_kept))
}

/// At low integrity a process can still read, but writes only where that level is invited to.
pub fn lower_integrity() -> io::Result<()> {
    let token = Token::own()?;
    // An integrity level is an identifier of one part, which is what `SID` has room for.
    let (mut low, mut size) = (SID::default(), size_of::<SID>() as u32);
    let low = (&raw mut low).cast();
    let label = TOKEN_MANDATORY_LABEL {
        Label: SID_AND_ATTRIBUTES { Sid: low, Attributes: SE_GROUP_INTEGRITY },
    };
    let length = size_of_val(&label) as u32 + size;
    // SAFETY: the token is open, `low` has `size` bytes, and the label points to it.
    unsafe {
        check(CreateWellKnownSid(WinLowLabelSid, null_mut(), low, &mut size))?;
        let label = (&raw const label).cast();
        check(SetTokenInformation(token.0.as_raw_handle(), TokenIntegrityLevel, label, length))?;
    }
    let now = token.information(TokenIntegrityLevel)?;
    // SAFETY: the buffer starts with a label, whose identifier is further on in the same buffer.
    confirm(
        unsafe { EqualSid((*now.as_ptr().cast::<TOKEN_MANDATORY_LABEL>()).Label.Sid, low) } != 0,
    )
}

struct Token(OwnedHandle);

impl Token {
    fn own() -> io::Result<Self> {
        let access = TOKEN_QUERY | TOKEN_ADJUST_PRIVILEGES | TOKEN_ADJUST_DEFAULT;
        let mut handle = null_mut();
        // SAFETY: `handle` is valid to write, and on success nobody else owns it.
        unsafe {
            check(OpenProcessToken(GetCurrentProcess(), access, &mut handle))?;
            Ok(Self(OwnedHandle::from_raw_handle(handle)))
        }
    }

    fn privileges(&self) -> io::Result<Vec<LUID>> {
        let buffer = self.information(TokenPrivileges)?;
        let list = buffer.as_ptr().cast::<TOKEN_PRIVILEGES>();
        // SAFETY: the buffer holds a count, and then that many entries.
        let entries: &[LUID_AND_ATTRIBUTES] = unsafe {
            let first = (&raw const (*list).Privileges).cast();
            slice::from_raw_parts(first, (*list).PrivilegeCount as usize)
        };
        Ok(entries.iter().map(|entry| entry.Luid).collect())
    }

    /// A buffer of words, so that it is aligned for the structure at its start.
    fn information(&self, class: TOKEN_INFORMATION_CLASS) -> io::Result<Vec<usize>> {
        // Windows has some forty privileges, of twelve bytes each.
        let mut buffer = vec![0; 512];
        let (size, mut used) = (size_of_val(&buffer[..]) as u32, 0);
        // SAFETY: the token is open, and the buffer has `size` bytes.
        check(unsafe {
            let start = buffer.as_mut_ptr().cast();
            GetTokenInformation(self.0.as_raw_handle(), class, start, size, &mut used)
        })?;
        Ok(buffer)
    }
}
