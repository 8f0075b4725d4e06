//! Taking a bot that makes games void, or is slow, off its ladder, and putting it back.

use sutda_league::VOIDS_TO_WITHDRAW;
use sutda_rules::VoidCause;

use super::{Store, Version, Write, sql};
use crate::error::{Error, Result};
use crate::ids::VersionId;

impl Version {
    /// Why it is off the ladder, to follow "withdrawn for".
    pub fn withdrawal(&self) -> Option<String> {
        self.is_withdrawn().then(|| match self.complaint.as_str() {
            "" => format!("making {VOIDS_TO_WITHDRAW} games void by taking too long"),
            complaint => complaint.to_owned(),
        })
    }
}

impl Store {
    pub async fn withdraw(&self, version: VersionId, complaint: &str) -> Result<()> {
        let mut write = self.write().await?;
        let update = "UPDATE versions SET state = 'withdrawn', complaint = $1 WHERE id = $2 AND state = 'active'";
        sql!(query, update, complaint, version).execute(&mut *write.sql).await?;
        write.commit().await
    }

    /// Its games count again, and its voids and its budget start afresh.
    pub async fn reinstate(&self, version: &Version) -> Result<()> {
        let mut write = self.write().await?;
        let cure = "; only `admin reinstate ID --reopen-final` plays it on";
        write.check_not_ended(&version.ladder, cure).await?;
        write.reinstate(version).await?;
        write.commit().await
    }
}

impl Write {
    pub(super) async fn reinstate(&mut self, version: &Version) -> Result<()> {
        let update =
            "UPDATE versions SET state = 'active', voids = 0, complaint = '', timed_after = $1
            WHERE id = $2 AND state = 'withdrawn'
                AND number = (SELECT MAX(number) FROM versions WHERE bot_id = $3)";
        let changed = sql!(query, update, self.revision, version.id, version.bot_id)
            .execute(&mut *self.sql)
            .await?;
        if changed.rows_affected() == 0 {
            return Err(Error::Conflict(format!("{} is not withdrawn", version.label())));
        }
        Ok(())
    }

    pub(super) async fn blame_void(&mut self, version: VersionId, cause: &VoidCause) -> Result<()> {
        let complaint = match cause {
            VoidCause::StrangeMove(_) => {
                format!(
                    "making {VOIDS_TO_WITHDRAW} games void with moves that the referee fails on"
                )
            }
            _ => String::new(),
        };
        let blame = "UPDATE versions SET voids = voids + 1,
            complaint = CASE WHEN voids + 1 >= $1 AND state = 'active' THEN $3 ELSE complaint END,
            state = CASE WHEN voids + 1 >= $1 AND state = 'active' THEN 'withdrawn' ELSE state END WHERE id = $2";
        sql!(query, blame, VOIDS_TO_WITHDRAW as i64, version, complaint)
            .execute(&mut *self.sql)
            .await?;
        Ok(())
    }
}
