<?xml version="1.0" encoding="utf-8"?>
{# A withdrawn racket has no title. #}
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ language.code }}">
  <id>{{ feed_id(name) }}</id>
  <title>{{ say('racket_feed.title', racket=title) if title else say('racket_feed.withdrawn') }} · {{ site.name }}</title>
  {% if WORDS['frame']['banner'] %}
    <subtitle>{{ WORDS['frame']['banner'] }}</subtitle>
  {% endif %}
  <updated>{{ feed['updated_day'] }}T00:00:00Z</updated>
  <author><name>{{ site.name }}</name></author>
  <link href="{{ root }}{{ path|address }}"/>
  <link rel="self" href="{{ root }}{{ path|address }}atom.xml"/>
  {% for drop in feed['drops'] %}
    <entry>
      <id>{{ feed_id(name ~ '/' ~ drop.day) }}</id>
      <title type="text">{{ say('racket_feed.entry', racket=title, price=drop.price|money, shop=drop.shop, percent=drop.percent) }}</title>
      <updated>{{ drop.day }}T00:00:00Z</updated>
      <link href="{{ root }}{{ path|address }}"/>
      <summary type="text">
        {{- say('racket_feed.detail', price=drop.price|money, shop=drop.shop, days=edition.drop_days, day=drop.day|day, previous=drop.previous_price|money) }}
        {%- if drop.added_shipping %} {{ say('drops.added_shipping', amount=drop.added_shipping|money) }}{% endif -%}
      </summary>
    </entry>
  {% endfor %}
</feed>
