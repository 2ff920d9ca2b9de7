-- One shop's feed on one day. A slot holds one model line, and its next season arrives every 500
-- days. Neighbouring shops share most of their slots. Three slots in ten hold bags.
with slots as (
    select
        range + $shop * $items // 14 as slot,
        1000 - $days_ago as day,
        day + cast(hash(slot) % 500 as integer) as life,
        life // 500 as season,
        slot // 3 as line,
        slot * 10 + season as product,
        hash(slot, 'kind') % 10 < 3 as is_bag,
        -- Beside a slow fall, which moves it every five days or so, a price jumps every three weeks.
        hash(product, $shop, (day + slot) // 21) as luck
    from range($items)
),

described as (
    select
        *,
        ['Alt', 'Bront', 'Corv', 'Lum', 'Ok', 'Zef'][line % 6 + 1]
        || ['avo', 'ia', 'ane', 'era'][line // 6 % 4 + 1] as brand,
        array_to_string([
            ['ba', 'ke', 'di', 'mo', 'ru', 'sa', 'te', 'vi', 'zo', 'nu'][cast(digit as integer) + 1]
            for digit in split(cast(line + 1000 as varchar), '')
        ], '') || ['', ' Control', ' Hybrid'][slot % 3 + 1] as model,
        $year - 3 + season as model_year,
        '8499' || lpad(cast(product as varchar), 8, '0') as digits,
        list_sum([
            cast(digits[place] as integer) * (3 - place % 2 * 2) for place in range(1, 13)
        ]) as weighted_sum,
        ['redonda', 'lágrima', 'diamante'][cast(hash(slot, 'shape') % 3 as integer) + 1] as shape,
        ['bajo', 'medio', 'alto'][cast(hash(slot, 'balance') % 3 as integer) + 1] as balance,
        345 + hash(slot, 'weight') % 5 * 5 as grams,
        90 + hash(slot, 'price') % 260 as launch_price
    from slots
)

select
    format('{}-{}', $shop, product) as sku,
    concat_ws(' ', if(is_bag, 'Paletero', if($shop % 2 = 0, 'Pala', null)), brand, model, model_year)
        as title,
    brand,
    format('{}.95', cast(launch_price * (1 - life % 500 / 1400 - luck % 12 / 100) as integer))
        as price,
    if($shop % 3 = 0, format('{}.95', launch_price), null) as list_price,
    '4.95' as shipping,
    if(luck // 12 % 10 = 0, 'out_of_stock', 'in_stock') as availability,
    if($shop % 3 < 2, digits || (10 - weighted_sum % 10) % 10, null) as gtin,
    if($shop % 2 = 0, format('PN-{}', product + 100000), null) as mpn,
    format('https://shop-{}.example/products/{}', $shop, product) as url,
    format('https://shop-{}.example/photos/{}.jpg', $shop, product) as image_url,
    format(
        '{} {} es un producto inventado para medir. Forma {} y balance {}. Peso: {}-{} g.',
        brand, model, shape, balance, grams, grams + 10
    ) as description,
    if($shop = 0 and not is_bag, shape, null) as forma,
    if($shop = 0 and not is_bag, balance, null) as balance
from described
-- On any day a few listings are missing.
where hash(product, $shop, day // 7) % 100 > 0
order by slot
