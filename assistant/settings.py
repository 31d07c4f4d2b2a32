"""Settings: flags beat SAYSO_* variables, which beat the TOML file, which beats the defaults."""

from pathlib import Path
from typing import Literal

from platformdirs import user_cache_path, user_config_path, user_data_path
from pydantic import Field
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict, TomlConfigSettingsSource


def settings_file() -> Path:
    return user_config_path("sayso") / "settings.toml"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SAYSO_", protected_namespaces=(), frozen=True)

    home: Path = Field(default_factory=lambda: user_data_path("sayso"))
    kb: str = "default"
    cache: Path = Field(default_factory=lambda: user_cache_path("sayso"))

    model: str | None = None
    model_for: Literal["all", "doubted"] = "all"
    model_url: str | None = None
    model_timeout: float = Field(default=60, gt=0)
    adapter: Path | None = None
    entailment_model: str | None = None

    branching: int = Field(default=8, ge=1)
    proofs: int = Field(default=3, ge=1)
    max_steps: int = Field(default=60_000, ge=1)
    max_links: int = Field(default=96, ge=0)
    floor: float = Field(default=0.7, gt=0, le=1)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, env_settings, TomlConfigSettingsSource(settings_cls, settings_file())
