//! English words that any player would think of. In each list the more usual come first.

/// Each of these names its group, whatever synonyms it has.
pub const VERBS: &str = "look get talk open close use give drop put read push pull climb \
    eat drink buy ask go sit stand swim throw kill hit break cut wear remove move turn press search \
    jump unlock lock knock enter leave exit say tell show pay play fill pour light tie untie dig \
    smell listen touch kiss sleep wait help ride drive shoot feed wash call insert lift ring blow \
    rub sing dance pray hide run walk dive crawl lie wake steal sell write fix burn catch take \
    examine speak attack fight kick save restore restart quit pause inventory";

/// Words that join others, and name nothing.
pub const PARTICLES: &str = "in on with to at under up down off out from into onto behind \
    about for over through around inside outside across by of away back the and";

pub const NOUNS: &str = "room door man woman floor ground wall window sky tree water table \
    chair bed ceiling house rock girl boy people me self yes no hello north south east west game";

/// Words that texts use all the time, and that say nothing of what is meant.
pub(super) const PRONOUNS: &str = "she her him his its they them you your this that one";

/// Its place in the list, from 0.
pub fn rank(list: &str, word: &str) -> Option<usize> {
    list.split(' ').position(|each| each == word)
}
