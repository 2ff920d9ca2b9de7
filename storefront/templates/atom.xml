<?xml version="1.0" encoding="utf-8"?>
{% from "drop.html" import detail %}
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ language.code }}">
  <id>{{ feed_id('') }}</id>
  <title>{{ say('drops.title') }} · {{ site.name }}</title>
  {% if WORDS.frame.banner %}
    <subtitle>{{ WORDS.frame.banner }}</subtitle>
  {% endif %}
  <updated>{{ edition.as_of.isoformat(timespec='seconds') }}Z</updated>
  <author><name>{{ site.name }}</name></author>
  <link href="{{ root }}{{ 'drops/'|address }}"/>
  <link rel="self" href="{{ root }}{{ 'drops/atom.xml'|address }}"/>
  {% for drop in catalogue.drops %}
    {% set racket = catalogue.rackets[drop.racket_id] %}
    <entry>
      <id>{{ feed_id(drop.racket_id ~ '/' ~ drop.day) }}</id>
      <title type="text">{{ say('drops.entry', racket=racket|title, price=drop.price|money, shop=drop.shop, percent=drop.percent) }}</title>
      <updated>{{ drop.day }}T00:00:00Z</updated>
      <link href="{{ root }}{{ racket.path|address }}"/>
      <summary type="text">{{ detail(drop) }}</summary>
    </entry>
  {% endfor %}
</feed>
