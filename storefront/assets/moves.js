// What has changed for a saved racket. A sighting is what the reader was shown of it on one visit:
// { asOf, availability, amount, shipping, shop, retailer }.
const moves = (() => {
  const cents = (amount) => Math.round(amount * 100);
  const total = ({ amount, shipping }) => cents(amount) + cents(shipping ?? 0);

  // Storage may hold anything.
  const isSighting = (seen) =>
    typeof seen?.asOf == "string" && Date.parse(seen.asOf) > 0 && typeof seen.availability == "string" &&
    (seen.amount == null || (seen.amount > 0 && Number.isFinite(seen.amount + (seen.shipping ?? 0)) && typeof seen.shop == "string"));
  const sound = (seen) => (isSighting(seen) ? seen : undefined);

  const hasNoKnownPrice = ({ availability }) => ["unconfirmed", "price_in_doubt"].includes(availability);
  const isOffSale = ({ availability }) => ["sold_out", "ended"].includes(availability);
  // What was seen may still be so, but we cannot confirm it today.
  const isHidden = (seen, racket) => hasNoKnownPrice(racket) || Boolean(racket.unconfirmed?.includes(seen.retailer));

  // `seen` becomes `before` only when there are newer prices, so a reload changes nothing.
  function afterVisit(entry, racket) {
    const seen = sound(entry.seen), now = racket.seen;
    if (!seen) return { ...entry, seen: now, before: undefined };
    const isSame = ["asOf", "amount", "shipping", "retailer"].every((key) => seen[key] == now[key]) && seen.availability == now.availability;
    if (isSame) return entry;
    // The site was rolled back, and yesterday's price is no move from today's.
    if (now.asOf < seen.asOf) return entry;
    // A price that goes out of sight is remembered, so that its return is no drop.
    const hidden = [sound(seen.hidden), seen].find((earlier) => earlier && isHidden(earlier, racket));
    return { ...entry, before: seen, seen: { ...now, hidden: hidden && { ...hidden, hidden: undefined } } };
  }

  function heldAgainst(entry, racket) {
    const before = sound(entry.before), hidden = sound(before?.hidden);
    if (racket.seen.asOf < entry.seen?.asOf) return;
    return hidden && (!before.amount || !isHidden(hidden, racket)) ? hidden : before;
  }

  // Gives { kind, isNews, was } and, for a price that moved, { amount, basis }.
  function sinceLastVisit(entry, racket) {
    const was = heldAgainst(entry, racket), now = racket.seen;
    if (!now.amount) return { kind: "no_price", was, isNews: Boolean(was) && entry.before.availability != now.availability };
    if (!was) return { kind: "new" };
    if (!was.amount) return { kind: isOffSale(was) ? "back" : "confirmed", was, isNews: true };
    const hasShipping = was.shipping != null && now.shipping != null;
    const change = hasShipping ? total(now) - total(was) : cents(now.amount) - cents(was.amount);
    const basis = !hasShipping ? "before_shipping" : was.shipping == now.shipping ? "alone" : "with_shipping";
    if (change > 0 && isHidden(was, racket)) return { kind: "hidden", was, isNews: true };
    // With its shipping unknown on one day, an equal price may still cost more.
    if (!change) return { kind: "same", was, basis: was.shipping == now.shipping ? "alone" : basis };
    return { kind: change < 0 ? "down" : "up", was, isNews: true, amount: Math.abs(change) / 100, basis };
  }

  // A target is for what the buyer pays, so it counts the shipping that is stated.
  function towardsTarget(target, now) {
    if (!target || !now.amount) return;
    const over = total(now) - cents(target);
    if (over <= 0) return { kind: now.shipping == null ? "reached_before_shipping" : "reached" };
    const kind = cents(now.amount) <= cents(target) ? "over_with_shipping" : now.shipping ? "short_with_shipping" : "short";
    return { kind, amount: over / 100 };
  }

  return { afterVisit, sinceLastVisit, towardsTarget };
})();
