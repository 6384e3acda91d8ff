const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const dollars = new Intl.NumberFormat('en', { style: 'currency', currency: 'USD' });

export const formatCount = (count: number): string => compact.format(count);

export function formatDollars(amount: number): string {
  return amount > 0 && amount < 0.005 ? '< $0.01' : dollars.format(amount);
}

export function formatShare(share: number): string {
  return share > 0 && share < 0.005 ? '< 1%' : `${Math.round(share * 100)}%`;
}
