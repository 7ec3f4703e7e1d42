""".NET."""

from bot.parsing.languages.language import Language

LANGUAGE = Language(
    "dotnet",
    (".cs", ".fs", ".vb"),
    r"\w+Tests?\.(?:cs|fs|vb)",
)
