"""What descriptions say of a kind. In SQL, a seed's pattern would be compiled anew for each row."""

from typing import Any

from duckdb import ColumnExpression, ConstantExpression, Expression, FunctionExpression


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="quick_table")
    traits = dbt.ref("racket_traits").project("pattern, is_padel_only").fetchall()
    sports = dbt.ref("kind_words").filter("kind = 'other_sport'").project("phrase").fetchall()
    any_sport = "|".join(phrase for (phrase,) in sports)
    return dbt.ref("item_texts").select(
        ColumnExpression("item_id"),
        _count([pattern for pattern, is_padel_only in traits if is_padel_only]).alias(
            "padel_trait_count"
        ),
        _count([pattern for pattern, is_padel_only in traits if not is_padel_only]).alias(
            "common_trait_count"
        ),
        _holds(r"\bpadel").alias("says_padel"),
        _holds(rf"\b({any_sport})\b").alias("names_other_sport"),
    )


def _holds(pattern: str) -> Expression:
    text = ColumnExpression("text")
    return FunctionExpression("regexp_matches", text, ConstantExpression(pattern))


def _count(patterns: list[str]) -> Expression:
    return sum((_holds(pattern).cast("integer") for pattern in patterns), ConstantExpression(0))
