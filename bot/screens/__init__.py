"""The screens between levels: what each says, whether its way on is free, and the routes that were shown."""
