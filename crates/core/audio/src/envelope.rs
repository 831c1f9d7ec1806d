//! How the interpreter fades a held tone.

use daventry_formats::sound::SILENT;
use daventry_loader::Envelope;

/// What is added to the attenuation in a note's first ticks.
const ATTACK: [i8; 4] = [-2, -3, -2, -1];
/// For how many ticks 0 is added after that, then 1, and so on. From then on 13 is.
const DECAY_V2: [u8; 13] = [2, 4, 8, 7, 4, 4, 5, 4, 4, 4, 4, 6, 6];
const DECAY_V3: [u8; 13] = [5, 6, 10, 8, 5, 5, 5, 4, 4, 4, 4, 6, 6];

/// The attenuation of a note that has sounded for `age` ticks.
pub(crate) fn faded(envelope: Envelope, attenuation: u8, age: u32) -> u8 {
    let decay = match envelope {
        _ if attenuation >= SILENT => return SILENT,
        Envelope::Flat => return attenuation,
        Envelope::V2 => DECAY_V2,
        Envelope::V3 => DECAY_V3,
    };
    let mut end = ATTACK.len() as u32;
    let passed = decay.iter().take_while(|&&ticks| {
        end += u32::from(ticks);
        end <= age
    });
    let change = ATTACK.get(age as usize).copied().unwrap_or_else(|| passed.count() as i8);
    attenuation.saturating_add_signed(change).min(SILENT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_version_fades_at_its_own_pace() {
        let at = |envelope| [6, 10, 29, 65, 66, 75, 76, 999].map(|age| faded(envelope, 0, age));
        assert_eq!(at(Envelope::V2), [1, 2, 5, 12, 13, 13, 13, 13]);
        assert_eq!(at(Envelope::V3), [0, 1, 3, 11, 11, 12, 13, 13]);
        assert_eq!(at(Envelope::Flat), [0; 8]);
    }

    #[test]
    fn the_attack_is_louder_but_never_wakes_a_rest() {
        assert_eq!([0, 1, 2, 3, 4].map(|age| faded(Envelope::V2, 4, age)), [2, 1, 2, 3, 4]);
        assert_eq!(faded(Envelope::V2, 1, 1), 0);
        assert_eq!(faded(Envelope::V2, SILENT, 1), SILENT);
    }
}
