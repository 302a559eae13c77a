//! Landlock: which files can be opened, and which processes can be reached.

use std::error::Error;

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, Scope,
    path_beneath_rules,
};

use crate::Policy;

/// The newest set of rights that has been tried. Older kernels enforce the part that they know.
const RIGHTS: ABI = ABI::V6;

pub fn restrict(policy: &Policy) -> Result<String, Box<dyn Error>> {
    let all = AccessFs::from_all(RIGHTS);
    let read = AccessFs::ReadFile | AccessFs::ReadDir;
    let status = Ruleset::default()
        .handle_access(all)?
        .scope(Scope::from_all(RIGHTS))?
        .create()?
        .add_rules(path_beneath_rules(&policy.read, read))?
        .add_rules(path_beneath_rules(&policy.execute, read | AccessFs::Execute))?
        .add_rules(path_beneath_rules(&policy.write, all & !AccessFs::Execute))?
        .add_rules(path_beneath_rules(&policy.socket_folders, AccessFs::MakeSock))?
        .restrict_self()?;

    let writes = if policy.write.is_empty() { "writes none" } else { "writes only its own" };
    let rule = format!("reads only the files that it needs and {writes}");
    match status.ruleset {
        RulesetStatus::FullyEnforced => Ok(format!("{rule} (Landlock)")),
        RulesetStatus::PartiallyEnforced => Ok(format!("{rule} (an older version of Landlock)")),
        RulesetStatus::NotEnforced => Err("this kernel has no Landlock".into()),
    }
}
