<?xml version="1.0" encoding="utf-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  {% for page in paths %}
    <url><loc>{{ root }}{{ page }}</loc></url>
  {% endfor %}
</urlset>
