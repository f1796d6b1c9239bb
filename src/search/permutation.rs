//! Cantor (Lehmer) ranks, which number the orders of the items 0, 1, 2… without gaps.

/// An order's place among all orders of its items, as in a dictionary. Rising order is 0.
pub type Rank = u32;

/// How many orders so many items have.
pub const fn factorial(items: usize) -> usize {
    if items == 0 { 1 } else { items * factorial(items - 1) }
}

/// The rank of an order of at most 12 items, each below 16.
#[inline(always)]
pub fn rank(items: &[u8]) -> Rank {
    /// Shifted by an item's digits, it has a 1 in the hexadecimal digit of each larger item.
    const ALL_LARGER: u64 = 0x1111_1111_1111_1110;
    // Hexadecimal digit `i` counts the later items that are smaller than `i`.
    let mut smaller_later = 0_u64;
    let mut later_orders = 1;
    let mut rank = 0;
    for (items_from_here, &item) in (1..).zip(items.iter().rev()) {
        let shift = 4 * u32::from(item);
        rank += later_orders * ((smaller_later >> shift) as Rank % 16);
        smaller_later += ALL_LARGER << shift;
        later_orders *= items_from_here;
    }
    rank
}

/// Fills `items` with the order that has this rank.
#[inline]
pub fn unrank(mut rank: Rank, items: &mut [u8]) {
    for place in (0..items.len()).rev() {
        let choices = (items.len() - place) as Rank;
        let item = (rank % choices) as u8;
        rank /= choices;
        items[place] = item;
        for later in &mut items[place + 1..] {
            *later += u8::from(*later >= item);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_count_the_orders_as_a_dictionary_lists_them() {
        let mut order = [0; 7];
        unrank(0, &mut order);
        assert_eq!(order, [0, 1, 2, 3, 4, 5, 6]);
        for number in 1..factorial(order.len()) as Rank {
            let before = order;
            unrank(number, &mut order);
            assert!(before < order);
            assert_eq!(rank(&order), number);
        }
        assert_eq!(order, [6, 5, 4, 3, 2, 1, 0]);
    }
}
