import {
  Color,
  CubeTexture,
  DataTexture,
  DataUtils,
  EquirectangularReflectionMapping,
  HalfFloatType,
  HemisphereLight,
  LinearFilter,
  MathUtils,
  PMREMGenerator,
  RGBAFormat,
  type Scene,
  type Texture,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import type { EnvironmentConfig } from "../render/environmentConfig.js";
import type { SkyImageOptions } from "./environmentSource.js";

/** What the ground reflects of the light from the sky. */
const BOUNCE = new Color("#c2ad8c");
const GRADIENT_ROWS = 32;

/** The light from all around: a cheap hemisphere light, until it is given a picture to filter, which metal reflects. */
export class SkyLight {
  readonly hemisphere: HemisphereLight;
  private share = 1;
  private image: Texture | undefined;
  private filtered: WebGLRenderTarget | undefined;

  constructor(
    private readonly environment: Required<EnvironmentConfig>,
    private readonly renderer: WebGLRenderer,
    private readonly scene: Scene,
  ) {
    const { ambientColor, ambientIntensity } = environment;
    this.hemisphere = new HemisphereLight(ambientColor, new Color(ambientColor).multiply(BOUNCE), ambientIntensity);
  }

  get hasImage(): boolean {
    return this.image !== undefined;
  }

  /** Gives a share of the gradient's full light. */
  dim(share: number): void {
    this.share = share;
    this.hemisphere.intensity = share * this.environment.ambientIntensity;
    if (this.image) this.scene.environmentIntensity = share;
  }

  /** Takes its light from a picture, which it disposes of in the end. It draws, so call it between frames. */
  useImage(image: Texture, { intensity = 1, rotation = 0 }: SkyImageOptions = {}): void {
    this.image?.dispose();
    this.image = image;
    this.hemisphere.visible = false;
    this.scene.environmentIntensity = intensity;
    this.scene.environmentRotation.set(0, rotation, 0);
    this.filter();
  }

  /** Uses a picture that lights matt things as the hemisphere light does, and has a horizon for metal to reflect. */
  useGradient(): void {
    const { color, groundColor } = this.hemisphere;
    const intensity = this.environment.ambientIntensity;
    const zenith = color.clone().lerp(new Color(this.environment.skyColor), 0.25);
    const rows = Array.from({ length: GRADIENT_ROWS }, (_, row) => {
      const y = -Math.cos((Math.PI * (row + 0.5)) / GRADIENT_ROWS);
      const light = y < 0 ? groundColor.clone() : color.clone().lerp(zenith, MathUtils.smoothstep(y, 0, 1));
      const texel = [...light.multiplyScalar(intensity / Math.PI).toArray(), 1].map(DataUtils.toHalfFloat);
      return Array.from({ length: 2 * GRADIENT_ROWS }, () => texel);
    });
    const texels = new Uint16Array(rows.flat(2));
    const image = new DataTexture(texels, 2 * GRADIENT_ROWS, GRADIENT_ROWS, RGBAFormat, HalfFloatType);
    image.mapping = EquirectangularReflectionMapping;
    image.magFilter = LinearFilter;
    image.needsUpdate = true;
    this.useImage(image, { intensity: this.share });
  }

  /** The result lives only on the graphics card, so a restored context needs this again. */
  filter(): void {
    const { image } = this;
    if (!image || this.renderer.getContext().isContextLost()) return;
    const generator = new PMREMGenerator(this.renderer);
    this.filtered?.dispose();
    this.filtered = image instanceof CubeTexture ? generator.fromCubemap(image) : generator.fromEquirectangular(image);
    this.scene.environment = this.filtered.texture;
    generator.dispose();
  }

  dispose(): void {
    if (this.scene.environment === this.filtered?.texture) this.scene.environment = null;
    this.filtered?.dispose();
    this.image?.dispose();
  }
}
